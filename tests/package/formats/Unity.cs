// As much of Unity as the manual's MonoBehaviour uses, and a few frames to run it for.
using System;
using System.Globalization;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3
    {
        public float z;
        public static float Distance(Vector3 a, Vector3 b) => Math.Abs(a.z - b.z);
    }

    public class Transform
    {
        public Vector3 position;
        public void Translate(float x, float y, float z) => position.z += z;
    }

    public class MonoBehaviour { public readonly Transform transform = new Transform(); }
    public static class Time { public static float deltaTime = 1; }
    public static class Random { public static int Range(int low, int high) => low; }
    public static class Debug { public static void Log(object message) => Console.WriteLine(message); }
}

static class Frames
{
    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var wolf = new Wolf { player = new UnityEngine.Transform() };
        Action<string> call = name => typeof(Wolf).GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(wolf, null);
        call("Start");
        for (int frame = 0; frame < 5; frame++)
        {
            if (frame == 2) wolf.Hit(10);
            call("Update");
        }
        Console.WriteLine("z = " + wolf.transform.position.z);
    }
}
