namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// Makes a line from the path that a game found, as Wayline does after its own search. Keep one: it reuses its
    /// memory, so it serves one thread at a time.
    /// </summary>
    public sealed class Shaper
    {
        /// <summary>No coordinate is further from zero than this, in tiles.</summary>
        const double Furthest = 1e6;
        /// <summary>The longest path, in tiles.</summary>
        const double LongestPath = 100000;
        /// <summary>The most cells from one side of a path to the other.</summary>
        const int WidestPath = 4000;
        /// <summary>
        /// Where a path lacks a clearance wider than this, that becomes its margin. Every floor cell has room for this
        /// one.
        /// </summary>
        const double WidestMended = 0.4;

        /// <summary>Why the last path gave an empty line, if it was past a limit; or null.</summary>
        public string Error { get; private set; }

        readonly Window _window = new Window();
        readonly Shapes _shapes = new Shapes();
        readonly Drape _drape = new Drape();
        readonly Walls _walls;
        readonly Ground _ground;

        public Shaper()
        {
            _walls = new Walls(_window);
            _ground = new Ground(_window);
        }

        /// <summary>The line along the cells of a grid search, in order. An empty path gives an empty line.</summary>
        public Line ShapeCells(IList<Cell> cells, Terrain terrain, ShapeSettings settings, PathOptions options = null)
        {
            var steps = new List<Step>(cells.Count);
            for (int i = 0; i < cells.Count; i++) steps.Add(new Step(new Vec(cells[i].x, cells[i].y)));
            return Shape(steps, true, terrain, settings, options ?? new PathOptions());
        }

        /// <summary>
        /// The line along points of the ground, such as the corners of a path over a navigation mesh. Their heights
        /// count unless the terrain has any.
        /// </summary>
        public Line ShapePoints(IList<Point> points, Terrain terrain, ShapeSettings settings, PathOptions options = null)
        {
            var steps = new List<Step>(points.Count);
            for (int i = 0; i < points.Count; i++)
                steps.Add(new Step(new Vec(points[i].x, points[i].y), points[i].height));
            return Shape(steps, false, terrain, settings, options ?? new PathOptions());
        }

        Line Shape(List<Step> steps, bool isCells, Terrain terrain, ShapeSettings settings, PathOptions options)
        {
            Vec? from = options.from.HasValue ? new Vec(options.from.Value.x, options.from.Value.y) : (Vec?)null;
            Error = steps.Count == 0 ? null : Survey(steps, from, options.heading ?? 0, terrain, settings.climb);
            if (steps.Count == 0 || Error != null) return new Line();
            foreach (int via in options.vias)
                if (via >= 0 && via < steps.Count) Steps.MakeStop(steps, via);
            steps = Steps.Joined(steps, isCells);
            _shapes.settings = settings = settings.WithinRanges();
            _shapes.ground = terrain.height == null || settings.drape ? null : _ground;
            _ground.Reset(settings.ground);
            bool hasOwnHeights = !isCells && terrain.height == null;
            if (terrain.height != null)
                steps = steps.ConvertAll(step => new Step(step.point, 0, step.isStop));
            if (terrain.isWall != null)
            {
                Vec? heading = from.HasValue && options.heading.HasValue
                    ? Vec.FromAngle(options.heading.Value) : (Vec?)null;
                AmongWalls(steps, from, heading, hasOwnHeights, settings);
            }
            else
            {
                // No shortcut is known to be free.
                var points = new List<Step>();
                if (from.HasValue) points.Add(new Step(from.Value, steps[0].height));
                for (int i = 0; i < steps.Count; i++)
                    if (!isCells || settings.waypoints == Thinning.Cells || Steps.IsTurn(steps, i))
                        points.Add(steps[i]);
                _shapes.Through(points, hasOwnHeights);
            }
            bool isDraped = terrain.height != null && settings.drape;
            Line line = isDraped
                ? _drape.Over(_ground, _shapes.curve.points, settings) : Lifted(_shapes.curve, settings.height);
            line.climb = settings.climb + Window.Rounding;
            return line;
        }

        static Line Lifted(Curve curve, double height)
        {
            var line = new Line(curve.points.count);
            for (int i = 0; i < curve.points.count; i++)
                line.Add(curve.points.at[i].x, curve.points.at[i].y,
                    height + (curve.heights.Count > 0 ? curve.heights[i] : 0));
            return line;
        }

        // Lays the window around the path, or tells which limit it is past.
        string Survey(List<Step> steps, Vec? from, double heading, Terrain terrain, double climb)
        {
            Vec low = from ?? steps[0].point, high = low;
            bool isInRange = IsInRange(low.x) && IsInRange(low.y) && IsInRange(heading);
            foreach (Step step in steps)
            {
                isInRange &= IsInRange(step.point.x) && IsInRange(step.point.y) && IsInRange(step.height);
                low = new Vec(Min(low.x, step.point.x), Min(low.y, step.point.y));
                high = new Vec(Max(high.x, step.point.x), Max(high.y, step.point.y));
            }
            if (!isInRange)
                return "The path has a value that is not a number between -" + Furthest + " and " + Furthest + ".";
            if (Outline.Length(steps) > LongestPath)
                return "The path is past the limit of " + LongestPath + " tiles.";
            if (terrain.isWall == null && terrain.height == null) return null;
            if (Math.Max(CellAt(high.x) - CellAt(low.x), CellAt(high.y) - CellAt(low.y)) > WidestPath)
                return "The path is past the limit of " + WidestPath + " tiles from side to side.";
            _window.Reset(terrain, low, high, climb);
            return null;
        }

        static bool IsInRange(double value) => Math.Abs(value) <= Furthest;

        void AmongWalls(List<Step> steps, Vec? from, Vec? heading, bool hasOwnHeights, ShapeSettings settings)
        {
            if (hasOwnHeights) Steps.StopAtSlopes(steps);
            if (settings.avoidWalls && !Steps.KeepClear(steps, _walls, settings.clearance))
            {
                if (settings.clearance > WidestMended)
                {
                    settings.margin = Max(settings.margin, settings.clearance);
                    settings.clearance = WidestMended;
                }
                steps = Steps.PushedOffWalls(steps, _walls, settings.clearance);
                // Pushing makes many small turns, which are none of the game's.
                settings.waypoints = Thinning.Taut;
            }
            _shapes.Along(steps, _walls, from, heading);
            if (!hasOwnHeights) return;
            List<Step> stops = steps.FindAll(step => step.isStop);
            stops.Insert(0, steps[0]);
            _shapes.curve.RaiseAlong(stops, false);
        }
    }

    /// <summary>What else a game can say about one path.</summary>
    public sealed class PathOptions
    {
        /// <summary>The indices of the cells or points that the line must pass through.</summary>
        public readonly List<int> vias = new List<int>();
        /// <summary>Where the line starts, near the first cell, if the path was found in mid-walk.</summary>
        public Point? from;
        /// <summary>The way that it leaves there if it has room to turn, as an angle from +x towards +y.</summary>
        public double? heading;
    }
}
