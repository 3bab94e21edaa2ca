using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Reflection;

namespace Tarn
{
    /// Works with the assemblies in its folder. It describes the expression that it is given, or else serves a job's operators.
    static class Program
    {
        static void Main(string[] arguments)
        {
            Pipe.Open();
            ActAsOnWindows();
            Assemblies.Use(Directory.GetFiles("."));
            if (arguments.Length > 0) Describe(arguments[0]);
            else Serve();
            // User code may have left threads running.
            Pipe.Exit();
        }

        /// U-SQL's machines had this culture and these line breaks, and outputs should have the same bytes.
        static void ActAsOnWindows()
        {
            typeof(Environment).GetField("nl", BindingFlags.NonPublic | BindingFlags.Static)?.SetValue(null, "\r\n");
            CultureInfo.DefaultThreadCurrentCulture = CultureInfo.CurrentCulture = new CultureInfo("en-US");
        }

        static void Describe(string assembly)
        {
            try
            {
                Pipe.Send(Reply.Done, Description.Of(Assemblies.ExpressionIn(assembly).Type));
            }
            catch (Exception thrown)
            {
                Pipe.Send(Reply.Failed, new Writer().Text(Failure.Explain(thrown)));
            }
        }

        static void Serve()
        {
            var operators = new Dictionary<int, Operator>();
            for (Reader message; (message = Pipe.Receive()) != null;)
            {
                var request = (Request)message.Byte();
                int id = message.Int();
                if (request == Request.Close)
                {
                    operators.Remove(id);
                }
                else if (request == Request.Open)
                {
                    operators[id] = Operator.Open(message);
                }
                else
                {
                    operators[id].Advance(request == Request.Run ? message : null);
                }
            }
        }
    }
}
