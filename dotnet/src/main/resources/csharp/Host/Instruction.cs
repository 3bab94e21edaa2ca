using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Tarn
{
    /// An instruction of a compiled method.
    sealed class Instruction
    {
        const byte TwoByteCode = 0xFE;

        static readonly Dictionary<short, OpCode> Codes =
            typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value);

        OpCode code;
        int end;
        int target;
        Instruction next;

        /// The field or method that it names, if any.
        public MemberInfo Member { get; private set; }

        public FieldInfo Field => Member as FieldInfo;

        public MethodBase Method => Member as MethodBase;

        public bool Stores => code == OpCodes.Stfld || code == OpCodes.Stsfld;

        /// Whoever has a field's address can change it.
        public bool MayChangeField => Stores || code == OpCodes.Ldflda || code == OpCodes.Ldsflda;

        public bool ReadsArray => code == OpCodes.Ldlen || (code.Name.StartsWith("ldelem", StringComparison.Ordinal) && code != OpCodes.Ldelema);

        public bool JumpsPast(Instruction other) => target > other.end;

        public bool Calls(Type owner, string name) => Calls(name) && Member.DeclaringType == owner;

        public bool Calls(string name) => Method?.Name == name;

        /// The instruction that takes this one's result off the stack. Null if a jump comes first.
        public Instruction Consumer()
        {
            int above = 0;
            for (Instruction step = next; step != null && step.GoesOn; step = step.next)
            {
                if (step.Pops > above) return step;
                above += step.Pushes - step.Pops;
            }
            return null;
        }

        bool GoesOn => code.FlowControl == FlowControl.Next || (code.FlowControl == FlowControl.Call && Method != null);

        int Pops => code.StackBehaviourPop != StackBehaviour.Varpop
            ? CountOf(code.StackBehaviourPop)
            : Method.GetParameters().Length + (Method.IsStatic || code == OpCodes.Newobj ? 0 : 1);

        int Pushes => code.StackBehaviourPush != StackBehaviour.Varpush
            ? CountOf(code.StackBehaviourPush)
            : Method is ConstructorInfo || ((MethodInfo)Method).ReturnType == typeof(void) ? 0 : 1;

        /// Such a name has a part for each value, as Popref_popi has two.
        static int CountOf(StackBehaviour values) =>
            values == StackBehaviour.Pop0 || values == StackBehaviour.Push0 ? 0 : values.ToString().Split('_').Length;

        /// In the order in which they stand.
        public static IEnumerable<Instruction> In(MethodBase method)
        {
            byte[] body = method.GetMethodBody()?.GetILAsByteArray() ?? new byte[0];
            Instruction last = null;
            for (int at = 0; at < body.Length; at = last.end)
            {
                OpCode code = Codes[body[at] == TwoByteCode ? (short)(TwoByteCode << 8 | body[at + 1]) : body[at]];
                at += code.Size;
                var step = new Instruction { code = code, end = at + OperandBytes(code.OperandType, body, at) };
                switch (code.OperandType)
                {
                    case OperandType.InlineField:
                    case OperandType.InlineMethod:
                        step.Member = Resolve(method, BitConverter.ToInt32(body, at));
                        break;
                    case OperandType.InlineBrTarget:
                        step.target = step.end + BitConverter.ToInt32(body, at);
                        break;
                    case OperandType.ShortInlineBrTarget:
                        step.target = step.end + (sbyte)body[at];
                        break;
                }
                if (last != null) last.next = step;
                yield return last = step;
            }
        }

        static int OperandBytes(OperandType operand, byte[] body, int at)
        {
            switch (operand)
            {
                case OperandType.InlineNone:
                    return 0;
                case OperandType.ShortInlineBrTarget:
                case OperandType.ShortInlineI:
                case OperandType.ShortInlineVar:
                    return 1;
                case OperandType.InlineVar:
                    return 2;
                case OperandType.InlineI8:
                case OperandType.InlineR:
                    return 8;
                case OperandType.InlineSwitch:
                    return 4 + 4 * BitConverter.ToInt32(body, at);
                default:
                    return 4;
            }
        }

        static MemberInfo Resolve(MethodBase method, int token)
        {
            try
            {
                return method.Module.ResolveMember(
                    token, method.DeclaringType.GetGenericArguments(), method.IsGenericMethod ? method.GetGenericArguments() : null);
            }
            catch (SystemException)
            {
                // It lies in an assembly that is missing, so this code cannot run.
                return null;
            }
        }
    }
}
