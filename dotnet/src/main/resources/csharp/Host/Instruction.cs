using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Tarn
{
    /// An instruction of a compiled method that names a field or a method, or jumps.
    sealed class Instruction
    {
        const byte TwoByteCode = 0xFE;

        static readonly Dictionary<short, OpCode> Codes =
            typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)).ToDictionary(code => code.Value);

        OpCode code;
        MemberInfo member;
        int end;
        int target;

        public FieldInfo Field => member as FieldInfo;

        public bool Stores => code == OpCodes.Stfld || code == OpCodes.Stsfld;

        public bool JumpsPast(Instruction other) => target > other.end;

        public bool Calls(Type owner, string name) => member?.DeclaringType == owner && member.Name == name;

        public bool Calls(string name) => member is MethodBase && member.Name == name;

        /// In the order in which they stand.
        public static IEnumerable<Instruction> In(MethodInfo method)
        {
            byte[] body = method.GetMethodBody()?.GetILAsByteArray() ?? new byte[0];
            for (int at = 0; at < body.Length;)
            {
                OpCode code = Codes[body[at] == TwoByteCode ? (short)(TwoByteCode << 8 | body[at + 1]) : body[at]];
                at += code.Size;
                int end = at + OperandBytes(code.OperandType, body, at);
                switch (code.OperandType)
                {
                    case OperandType.InlineField:
                    case OperandType.InlineMethod:
                        yield return new Instruction { code = code, end = end, member = Resolve(method, BitConverter.ToInt32(body, at)) };
                        break;
                    case OperandType.InlineBrTarget:
                        yield return new Instruction { code = code, end = end, target = end + BitConverter.ToInt32(body, at) };
                        break;
                    case OperandType.ShortInlineBrTarget:
                        yield return new Instruction { code = code, end = end, target = end + (sbyte)body[at] };
                        break;
                }
                at = end;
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

        static MemberInfo Resolve(MethodInfo method, int token)
        {
            try
            {
                return method.Module.ResolveMember(token, method.DeclaringType.GetGenericArguments(), method.GetGenericArguments());
            }
            catch (SystemException)
            {
                // It lies in an assembly that is missing, so this code cannot run.
                return null;
            }
        }
    }
}
