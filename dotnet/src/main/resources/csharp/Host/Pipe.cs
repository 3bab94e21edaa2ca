using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Tarn
{
    // These two are also in Protocol.java, which says what each means.
    enum Request : byte { Open, Run, More, Close }

    enum Reply : byte { Done, Part, Read, Measure, Write, Alive, Failed }

    /// The messages to and from Tarn. Each has its length before it.
    static class Pipe
    {
        const int Interrupt = 2, Ignore = 1, Interrupted = 4, PulseMillis = 250;

        static int input, output;
        static volatile bool pulseIsDue;
        static readonly byte[] length = new byte[sizeof(int)];

        [DllImport("libc")] static extern int dup(int file);
        [DllImport("libc")] static extern int dup2(int file, int target);
        [DllImport("libc")] static extern int open(string path, int flags);
        [DllImport("libc", SetLastError = true)] static extern IntPtr read(int file, ref byte target, IntPtr count);
        [DllImport("libc", SetLastError = true)] static extern IntPtr write(int file, ref byte source, IntPtr count);
        [DllImport("libc")] static extern IntPtr signal(int number, IntPtr handler);
        [DllImport("libc")] static extern int getppid();
        [DllImport("libc")] static extern void _exit(int status);

        /// Takes standard input and output away from user code, native code included.
        public static void Open()
        {
            input = dup(0);
            output = dup(1);
            dup2(open("/dev/null", 0), 0);
            dup2(2, 1);
            // Ctrl-C is for Tarn, which would otherwise take this process's end for a crash.
            signal(Interrupt, (IntPtr)Ignore);
            int parent = getppid();
            new Thread(() =>
            {
                for (; getppid() == parent; pulseIsDue = true) Thread.Sleep(PulseMillis);
                Exit();
            }) { IsBackground = true }.Start();
        }

        public static void Exit() => _exit(0);

        /// Is called for each row, so that slow code is not taken for code that hangs.
        public static void Pulse()
        {
            if (pulseIsDue) Send(Reply.Alive, new Writer());
        }

        /// Null once Tarn has closed the pipe.
        public static Reader Receive()
        {
            if (!Fill(length)) return null;
            var content = new byte[BitConverter.ToInt32(length, 0)];
            return Fill(content) ? new Reader(content, 0, content.Length) : null;
        }

        public static Reader Ask(Reply question, Writer content)
        {
            Send(question, content);
            Reader answer = Receive();
            if (answer == null) Exit();
            return answer;
        }

        static bool Fill(byte[] target)
        {
            for (int at = 0; at < target.Length;)
            {
                int count = (int)read(input, ref target[at], (IntPtr)(target.Length - at));
                if (count == 0 || (count < 0 && Marshal.GetLastWin32Error() != Interrupted)) return false;
                at += Math.Max(count, 0);
            }
            return true;
        }

        /// The kind goes last, where it need not move the content.
        public static void Send(Reply kind, Writer content)
        {
            pulseIsDue = false;
            content.Byte((byte)kind);
            Drain(BitConverter.GetBytes(content.Length), sizeof(int));
            Drain(content.Array, content.Length);
        }

        static void Drain(byte[] source, int end)
        {
            for (int at = 0; at < end;)
            {
                int count = (int)write(output, ref source[at], (IntPtr)(end - at));
                if (count < 0 && Marshal.GetLastWin32Error() != Interrupted) Exit();
                at += Math.Max(count, 0);
            }
        }
    }
}
