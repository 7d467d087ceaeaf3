// Plays the game's part for an exported GuideLine. Each argument is a command and its numbers, and each
// answer is a JSON line that says what the LineRenderer holds afterwards.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;

static class UnityDriver
{
    static void Main(string[] commands)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var guide = new GuideLine();
        var lateUpdate = typeof(GuideLine).GetMethod("LateUpdate", BindingFlags.Instance | BindingFlags.NonPublic);
        var frame = (Action)Delegate.CreateDelegate(typeof(Action), guide, lateUpdate);
        var character = new Transform();
        string[] rows = { };
        Func<Vector2Int, bool> isWall = cell => rows.ElementAtOrDefault(cell.y)?.ElementAtOrDefault(cell.x) != '.';
        const BindingFlags Private = BindingFlags.Instance | BindingFlags.NonPublic;
        foreach (var words in commands.Select(command => command.Split(' ')))
        {
            if (words[0] == "walls")
            {
                rows = System.IO.File.ReadAllLines(string.Join(" ", words.Skip(1)));
                continue;
            }
            var numbers = words.Skip(1).Select(float.Parse).ToArray();
            var points = Enumerable.Range(0, numbers.Length / 3)
                .Select(i => new Vector3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2])).ToArray();
            guide.character = words[0] == "walk" ? character : null;
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            switch (words[0])
            {
                case "frame": frame(); break;
                case "route": guide.SetWaypoints(points); break;
                case "path": guide.SetPath(points.Select(point => new Vector2Int((int)point.x, (int)point.z)), isWall); break;
                // What a scene holds: a width, and the name of an earlier export.
                case "saved": guide.width = numbers[0]; break;
                case "older": typeof(GuideLine).GetField("_export", Private).SetValue(guide, "older"); break;
                case "reload": typeof(GuideLine).GetMethod("OnEnable", Private).Invoke(guide, null); frame(); break;
                case "eat": guide.EatTo(numbers[0]); break;
                case "walk": foreach (var point in points) { character.position = point; frame(); } break;
            }
            Report(guide, GC.GetAllocatedBytesForCurrentThread() - allocated);
        }
    }

    static void Report(GuideLine guide, long allocated)
    {
        var line = guide.GetComponent<LineRenderer>();
        var points = Enumerable.Range(0, line.positionCount).Select(line.GetPosition).Select(p => $"[{p.x:R},{p.y:R},{p.z:R}]");
        var styles = Enumerable.Range(0, 11).Select(step =>
        {
            Color color = line.colorGradient.Evaluate(step / 10f);
            return $"[{color.r},{color.g},{color.b},{color.a},{line.widthMultiplier * line.widthCurve.Evaluate(step / 10f)}]";
        });
        Console.WriteLine(
            $"{{\"points\":[{string.Join(",", points)}],\"styles\":[{string.Join(",", styles)}],\"eaten\":{guide.Eaten:R}," +
            $"\"setup\":\"{line.sharedMaterial?.shader.name} {line.sortingOrder} {line.numCapVertices}\"," +
            $"\"allocated\":{allocated},\"modes\":\"{line.alignment} {line.textureMode} {line.colorGradient.mode} {line.textureScale.x}\"}}");
    }
}
