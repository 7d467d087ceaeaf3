// Runs the C# core on cases.bin, and writes answers.bin. tests/suite/ports/vectors.rs has the layout of both.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using Wayline.Core;

static class PortDriver
{
    static BinaryReader input;
    static BinaryWriter output;

    static double Next() => input.ReadDouble();

    static double[] NextList()
    {
        var list = new double[(int)Next()];
        for (int i = 0; i < list.Length; i++) list[i] = Next();
        return list;
    }

    static void Write(params double[] numbers)
    {
        foreach (double number in numbers) output.Write(number);
    }

    static void Main()
    {
        using (input = new BinaryReader(File.OpenRead("cases.bin")))
        using (output = new BinaryWriter(File.Create("answers.bin")))
        {
            double rounds = Next();
            Next();
            var shaper = new Shaper();
            for (double left = Next(); left > 0; left--) Answer(shaper, rounds);
        }
    }

    static void Answer(Shaper shaper, double rounds)
    {
        var settings = new ShapeSettings
        {
            ground = (Surface)Next(), waypoints = (Thinning)Next(), shape = (Shape)Next(), climb = Next(), alpha = Next(),
            radius = Next(), margin = Next(), smooth = (int)Next(), height = Next(), clearance = Next(), halfWidth = Next(),
            headLength = Next(), headHalfWidth = Next(), drape = Next() != 0, avoidWalls = Next() != 0,
        };
        bool isCells = Next() != 0;
        int left = (int)Next(), top = (int)Next(), width = (int)Next(), height = (int)Next();
        double[] walls = NextList(), costs = NextList(), heights = NextList(), path = NextList();
        double[] vias = NextList(), from = NextList(), heading = NextList(), walk = NextList();

        Func<double[], Func<int, int, double>> field = values => (x, y) =>
            values[Math.Min(Math.Max(y - top, 0), height - 1) * width + Math.Min(Math.Max(x - left, 0), width - 1)];
        var terrain = new Terrain();
        if (walls.Length > 0) terrain.isWall = (x, y) => (uint)(x - left) >= width || (uint)(y - top) >= height || walls[(y - top) * width + x - left] != 0;
        if (costs.Length > 0) terrain.cost = field(costs);
        if (heights.Length > 0) terrain.height = field(heights);
        var points = new List<Point>();
        for (int i = 0; i < path.Length; i += 3) points.Add(new Point(path[i], path[i + 1], path[i + 2]));
        List<Cell> cells = points.ConvertAll(point => new Cell((int)point.x, (int)point.y));
        var options = new PathOptions();
        foreach (double via in vias) options.vias.Add((int)via);
        if (from.Length > 0) options.from = new Point(from[0], from[1], 0);
        if (heading.Length > 0) options.heading = heading[0];

        Line line = null;
        double seconds = double.PositiveInfinity;
        for (int round = 0; round < rounds; round++)
        {
            var watch = Stopwatch.StartNew();
            line = isCells ? shaper.ShapeCells(cells, terrain, settings, options) : shaper.ShapePoints(points, terrain, settings, options);
            seconds = Math.Min(seconds, watch.Elapsed.TotalSeconds);
        }
        Write(line.Count);
        for (int i = 0; i < line.Count; i++) Write(line.x[i], line.height[i], line.y[i], line.distance[i]);

        var tracker = new Tracker();
        var tracked = new double[walk.Length];
        long allocated = 0;
        // The first walk compiles the code, which allocates.
        for (int round = 0; round < 2; round++)
        {
            double eaten = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < walk.Length; i += 2)
            {
                tracked[i] = eaten = tracker.Follow(line, terrain, eaten, walk[i], walk[i + 1]);
                tracked[i + 1] = tracker.Strayed ? 1 : 0;
            }
            allocated = GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Write(tracked);
        Write(allocated, seconds, 1, seconds);
    }
}
