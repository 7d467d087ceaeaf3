// Plays the game's part for the exported package, and Unity's in reading the settings asset.
//   shape (ASSET WALLS CELLS)...   prints a JSON line for each
//   behave ASSET                   prints a line for each check
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Wayline;

static class UnityPackageDriver
{
    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        if (arguments[0] == "behave") Behave(arguments[1]);
        else for (int i = 1; i < arguments.Length; i += 3) Shape(arguments[i], arguments[i + 1], arguments[i + 2]);
    }

    // The numbers of a file beside the walls, if there is one.
    static Func<Vector2Int, float> Table(string walls, string name)
    {
        string path = Path.Combine(Path.GetDirectoryName(walls), name);
        if (!File.Exists(path)) return null;
        float[][] rows = File.ReadAllLines(path).Select(row => row.Split(',').Select(float.Parse).ToArray()).ToArray();
        return cell => rows[Math.Min(Math.Max(cell.y, 0), rows.Length - 1)][Math.Min(Math.Max(cell.x, 0), rows[0].Length - 1)];
    }

    static void Shape(string asset, string walls, string cells)
    {
        string[] rows = File.ReadAllLines(walls);
        var line = NewLine(asset);
        int[] numbers = cells.Split(' ').Select(int.Parse).ToArray();
        line.SetPath(Enumerable.Range(0, numbers.Length / 2).Select(i => new Vector2Int(numbers[2 * i], numbers[2 * i + 1])),
            cell => rows.ElementAtOrDefault(cell.y)?.ElementAtOrDefault(cell.x) != '.', Table(walls, "costs.csv"), Table(walls, "heights.csv"));
        var block = line.GetComponent<MeshRenderer>().block;
        var drawn = ((Texture2D)block.values["_GuidePoints"]).pixels.Take((int)block.vector.w + 1)
            .Select(texel => ((Matrix4x4)block.values["_GuidePlacement"]).MultiplyPoint(new Vector3(texel.r, texel.g, texel.b)));
        var style = ((Texture2D)block.values["_GuideStyle"]).pixels.Select(texel => $"{texel.r:R},{texel.g:R},{texel.b:R},{texel.a:R}");
        var choices = typeof(GuideLineSettings).GetFields().Where(field => field.FieldType.IsEnum).Select(field => $"{field.Name}={field.GetValue(line.settings)}");
        Func<IEnumerable<Vector3>, string> list = points => string.Join(",", points.Select(p => $"[{p.x:R},{p.y:R},{p.z:R}]"));
        Console.WriteLine($"{{\"points\":[{list(line.GetPoints())}],\"drawn\":[{list(drawn)}],\"style\":[{string.Join(",", style)}],\"choices\":\"{string.Join(" ", choices)}\"}}");
    }

    static void Behave(string asset)
    {
        Application.isPlaying = false;
        Check(NewLine(asset).TotalLength > 10, "the editor shows the tuned line");
        Application.isPlaying = true;
        var line = NewLine(asset);
        var renderer = line.GetComponent<MeshRenderer>();
        Check(!renderer.enabled, "a game shows nothing until it has a path");

        int strays = 0, arrivals = 0;
        line.strayed.AddListener(() => strays++);
        line.arrived.AddListener(() => arrivals++);
        line.character = new Transform();
        line.settings.flow = 1;
        line.SetPath(Enumerable.Range(0, 101).Select(x => new Vector2Int(x, 0)));
        Action frame = Message(line, "LateUpdate");
        Action<float, float> walkTo = (x, z) => { line.character.position = new Vector3(x, 0, z); frame(); };
        Check(Near(line.GetPointAt(12.3f), new Vector3(12.3f, 0.2f, 0)) && Near(line.GetPointAt(999).x, 100), "a point is found by distance");
        walkTo(0.5f, 0);
        long allocated = GC.GetAllocatedBytesForCurrentThread(), uploads = Uploads.count;
        for (int step = 5; step <= 500; step++) walkTo(step / 10f, 0.1f);
        Check(GC.GetAllocatedBytesForCurrentThread() == allocated && Uploads.count == uploads, "eating allocates and uploads nothing");
        Check(Near(line.Eaten, 50) && Near(renderer.block.vector.x, 50) && renderer.block.vector.y > 0, "the uniform moves");
        Check(renderer.enabled && renderer.sortingOrder == 1 && renderer.sharedMaterials.Single() != null, "it has a material, above a 2D floor");
        walkTo(50, 5);
        walkTo(50, 6);
        Check(strays == 1 && arrivals == 0 && Near(line.Eaten, 50), "it strays once");

        line.settings.smooth = 5;
        line.settings.showHidden = 0.5f;
        line.settings.texture = Texture2D.whiteTexture;
        line.settings.MarkChanged();
        frame();
        Check(((Texture2D)renderer.block.values["_GuidePicture"]).bytes[0].Equals(new Color32(51, 20, 0, 51)), "its texture is premultiplied");
        Check(line.GetPoints().Length == 5 && Near(line.Eaten, 50) && renderer.sharedMaterials.Length == 2, "new settings apply, and it stays eaten");
        Message(line, "OnDisable")();
        Message(line, "OnEnable")();
        Check(renderer.enabled && Near(renderer.block.vector.x, 50), "it comes back after being disabled");
        walkTo(99.9f, 0);
        walkTo(100, 0);
        Check(arrivals == 1 && line.Eaten == line.TotalLength, "it arrives once");
        line.Clear();
        frame();
        Check(!renderer.enabled && arrivals == 1, "clearing is not arriving");

        var corner = new[] { 0, 1, 2, 3, 4, 5, 6, 7 }.Select(i => new Vector2Int(Math.Min(i, 4), Math.Max(i - 4, 0))).ToArray();
        walkTo(0.1f, 0.2f);
        walkTo(0.1f, 0.3f);
        line.SetPath(corner, cell => false, vias: new[] { 4 });
        Check(Near(line.GetPoints()[0], new Vector3(0.1f, 0.2f, 0.3f)) && line.GetPoints()[1].z > 0.3f, "it leaves the character the way that it walks");
        Check(line.GetPoints().Any(point => Near(point, new Vector3(4, 0.2f, 0))), "it keeps its via");
        line.SetPoints(new[] { Vector3.zero, new Vector3(float.NaN, 0, 0) });
        Check(!renderer.enabled && Debug.lastError.Contains("not a number"), "a bad path is reported");

        line.SetNavMeshPath(new UnityEngine.AI.NavMeshPath { corners = new[] { new Vector3(2, 1, 3), new Vector3(8, 4, -5) } });
        Check(Near(line.GetPoints().Last(), new Vector3(8, 4.2f, -5)), "it climbs with a NavMeshPath");

        var way = new[] { 0, 0, 0, 1, 0, 2, 1, 2, 2, 2, 2, 1, 2, 0 };
        var cells = Enumerable.Range(0, 7).Select(i => new Vector3Int(way[2 * i], way[2 * i + 1], 0)).ToArray();
        var walls = new[] { -1, 0, 1 }.Select(y => new Vector3Int(1, y, 0)).Concat(new[] { cells[0], cells[6] }).ToArray();
        foreach (bool is2D in new[] { true, false })
        {
            Func<float, float, float, Vector3> at = (x, y, height) => is2D ? new Vector3(x, y, -height) : new Vector3(x, height, y);
            line.SetTilePath(new UnityEngine.Tilemaps.Tilemap { tiles = walls, centreOf = cell => at(7 + 2 * cell.x, 1 + 2 * cell.y, 0) }, cells);
            Check(Near(line.GetPoints().Last(), at(11, 1, 0.4f)), "it ends above the Tilemap's cell");
            Check(line.GetPoints().All(point => Math.Abs(point.x - 9) > 1 || (is2D ? point.y : point.z) > 4), "it goes round its tiles");
        }
        line.settings = null;
        frame();
        Check(!renderer.enabled, "without settings it shows nothing");
    }

    static void Check(bool holds, string what) => Console.WriteLine((holds ? "ok: " : "FAILED: ") + what);
    static bool Near(float one, float other) => Math.Abs(one - other) < 1e-3;
    static bool Near(Vector3 one, Vector3 other) => (one - other).magnitude < 1e-3;

    static Action Message(object target, string name) =>
        (Action)Delegate.CreateDelegate(typeof(Action), target, target.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic));

    static GuideLineRenderer NewLine(string asset)
    {
        var lines = new Queue<string>(File.ReadAllLines(asset).SkipWhile(text => !text.StartsWith("  m_Name")).Skip(1));
        var line = new GuideLineRenderer { settings = (GuideLineSettings)ReadFields(typeof(GuideLineSettings), lines) };
        if (lines.Count > 0) throw new FormatException("no field takes " + lines.Peek());
        Message(line, "OnEnable")();
        return line;
    }

    // Stricter than Unity: each public field must be there, in its order.
    static object ReadFields(Type type, Queue<string> lines)
    {
        object made = Activator.CreateInstance(type);
        foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public))
        {
            string[] parts = lines.Dequeue().TrimStart(' ', '-').Split(new[] { ':' }, 2);
            if (parts[0] != field.Name) throw new FormatException($"{parts[0]} stands where {field.Name} should");
            field.SetValue(made, ReadValue(field.FieldType, parts[1].Trim(), lines));
        }
        return made;
    }

    static object ReadValue(Type type, string text, Queue<string> lines)
    {
        if (type.IsArray)
        {
            var items = new System.Collections.ArrayList();
            while (lines.Count > 0 && lines.Peek().StartsWith("  - "))
                items.Add(ReadValue(type.GetElementType(), lines.Peek().StartsWith("  - {") ? lines.Dequeue().Substring(4) : "", lines));
            return items.ToArray(type.GetElementType());
        }
        if (type == typeof(Material)) return new Material(null);
        if (type == typeof(Texture2D)) return text == "{fileID: 0}" ? null : Texture2D.whiteTexture;
        if (type.IsEnum) return Enum.ToObject(type, int.Parse(text));
        if (type.IsPrimitive) return Convert.ChangeType(double.Parse(text), type);
        return ReadFields(type, text == "" ? lines : new Queue<string>(text.Trim('{', '}').Split(',')));
    }
}
