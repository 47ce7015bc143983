// Runs exported machines by reflection. It reads a command from each line, with tabs between its parts and names in
// Base64, and after each "look" prints what was heard, the leaves, the variables and what Send returned.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text;

class Driver
{
    static object machine;
    static Type type;
    static readonly List<string> heard = new List<string>();
    static bool fired;

    static string Decode(string text) => Encoding.UTF8.GetString(Convert.FromBase64String(text));
    static string Encode(string text) => Convert.ToBase64String(Encoding.UTF8.GetBytes(text));
    static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);
    static string Print(object value) => Convert.ToDouble(value).ToString("G17", CultureInfo.InvariantCulture);
    static string NameOf(object state) => (string)type.GetMethod("NameOf").Invoke(null, new[] { state });

    // Public so that it can be bound to an Action<T> of the machine's own types.
    public class Ear
    {
        public string Sign;
        public void Plain() => heard.Add(Encode(Sign));
        public void With<T>(T value) => heard.Add(Encode(Sign + (value is Enum ? NameOf(value) : "")));
    }

    static void Create(string name)
    {
        type = Assembly.GetExecutingAssembly().GetTypes().First(it => it.Namespace == name && !it.IsNested);
        machine = Activator.CreateInstance(type, 1UL, 0U);
        heard.Clear();
        foreach (EventInfo hook in type.GetEvents())
        {
            var ear = new Ear { Sign = hook.Name == "Entered" ? "+" : hook.Name == "Exited" ? "-" : "!" };
            Type[] arguments = hook.EventHandlerType.GetGenericArguments();
            MethodInfo method = arguments.Length == 0 ? typeof(Ear).GetMethod("Plain") : typeof(Ear).GetMethod("With").MakeGenericMethod(arguments);
            hook.AddEventHandler(machine, Delegate.CreateDelegate(hook.EventHandlerType, ear, method));
        }
        type.GetMethod("Start").Invoke(machine, null);
    }

    static void Run(string[] parts)
    {
        FieldInfo[] variables = type.GetFields().OrderBy(field => field.MetadataToken).ToArray();
        if (parts[0] == "tick") type.GetMethod("Tick").Invoke(machine, new object[] { Number(parts[1]) });
        if (parts[0] == "set")
        {
            FieldInfo field = variables[int.Parse(parts[1])];
            field.SetValue(machine, Convert.ChangeType(Number(parts[2]), field.FieldType));
        }
        if (parts[0] == "send")
        {
            object fields = Activator.CreateInstance(type.GetNestedType("Fields"));
            for (int i = 2; i < parts.Length; i += 2) fields.GetType().GetField(parts[i])?.SetValue(fields, Number(parts[i + 1]));
            fired = (bool)type.GetMethod("Send", new[] { typeof(string), fields.GetType() }).Invoke(machine, new[] { Decode(parts[1]), fields });
        }
        if (parts[0] != "look") return;
        var leaves = ((IEnumerable)type.GetProperty("Leaves").GetValue(machine)).Cast<object>().Select(leaf => Encode(NameOf(leaf)));
        var values = variables.Take(int.Parse(parts[1])).Select(field => Print(field.GetValue(machine)));
        Console.WriteLine(string.Join("\t", type.Namespace, string.Join(" ", heard), string.Join(" ", leaves), string.Join(" ", values), fired));
        heard.Clear();
        fired = false;
    }

    static void Main()
    {
        bool hasThrown = false;
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] parts = line.Split('\t');
            try
            {
                if (parts[0] == "create") { hasThrown = fired = false; Create(parts[1]); }
                else if (!hasThrown) Run(parts);
            }
            catch (TargetInvocationException error) when (error.InnerException is InvalidOperationException)
            {
                hasThrown = true;
                Console.WriteLine(type.Namespace + "\tthrows");
            }
        }
    }
}
