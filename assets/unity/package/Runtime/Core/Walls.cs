namespace Wayline.Core
{
    using System;
    using static Maths;

    /// <summary>
    /// Exact distances to walls. A wall is the unit square around its cell's centre, and a cliff counts as a wall.
    /// </summary>
    sealed class Walls
    {
        public readonly Window window;
        readonly Polyline _cliffs = new Polyline(), _corners = new Polyline();

        public Walls(Window window) { this.window = window; }

        /// <summary>The least distance from the segment a-b to a wall, or `limit` if no wall is nearer.</summary>
        public double Clearance(Vec a, Vec b, double limit) => Nearest(a.x, a.y, b.x, b.y, limit, Tiny);

        public bool IsClear(Vec a, Vec b, double clearance) =>
            Nearest(a.x, a.y, b.x, b.y, clearance, clearance) >= clearance;

        public bool IsWallAt(double x, double y) => (window.Run(CellAt(x), CellAt(x), CellAt(y)) & Window.Wall) != 0;

        public double Clearance(Polyline line, double limit) => Clearance(line.at, 0, line.count - 1, limit);

        double Clearance(Vec[] points, int first, int last, double limit)
        {
            // No point is further from the chord than this, so one query along it often settles them all.
            double deviation = 0;
            for (int i = first + 1; i < last; i++)
                deviation = Max(deviation, DistanceToSegment(points[i], points[first], points[last]));
            if (deviation < 1e-12) return Clearance(points[first], points[last], limit);
            if (deviation < limit + 1 && IsClear(points[first], points[last], limit + deviation))
                return limit;
            int middle = (first + last + 1) / 2;
            return Clearance(points, middle, last, Clearance(points, first, middle, limit));
        }

        // Any wall nearer than `nearEnough` ends the search.
        double Nearest(double ax, double ay, double bx, double by, double nearest, double nearEnough)
        {
            double dx = bx - ax, dy = by - ay, length = Math.Sqrt(dx * dx + dy * dy);
            double lowX = Min(ax, bx) - 0.5, highX = Max(ax, bx) + 0.5, highY = Max(ay, by) + 0.5;
            // In a row, the cells that the segment's line touches lie within `spread` of it, and a tile of distance from
            // the line adds `perTile` to that.
            double xPerY = 0, spread = double.PositiveInfinity, perTile = 0;
            if (Math.Abs(dy) > 0.5)
            {
                xPerY = dx / dy;
                spread = 0.5 + 0.5 * Math.Abs(xPerY) + 1e-6;
                perTile = length / Math.Abs(dy);
            }
            for (int y = Ceiling(Min(ay, by) - 0.5 - nearest); y <= highY + nearest; y++)
            {
                double middle = ax + (y - ay) * xPerY, reach = spread + nearest * perTile;
                int first = Ceiling(Max(middle - reach, lowX - nearest));
                int last = Floor(Min(middle + reach, highX + nearest));
                for (int start = first; start <= last; start = (start | 7) + 1)
                    for (int x = start, block = window.Run(start, last, y); block != 0; x++)
                    {
                        if ((block & Window.Wall) != 0)
                            nearest = ToBox(ax - x, ay - y, bx - x, by - y, 0.5, 0.5, nearest);
                        if ((block & Window.East) != 0)
                            nearest = ToBox(ax - (x + 0.5), ay - y, bx - (x + 0.5), by - y, 0, 0.5, nearest);
                        if ((block & Window.South) != 0)
                            nearest = ToBox(ax - x, ay - (y + 0.5), bx - x, by - (y + 0.5), 0.5, 0, nearest);
                        if (nearest < nearEnough) return nearest;
                        block = Window.WithoutFirst(block);
                    }
            }
            return nearest;
        }

        // The distance from a segment to the box that reaches so far from the origin, or `limit` if that is less.
        static double ToBox(double ax, double ay, double bx, double by, double halfX, double halfY, double limit)
        {
            double dx = bx - ax, dy = by - ay, offset = ay * dx - ax * dy;
            if (Math.Abs(offset) <= Math.Abs(dy) * halfX + Math.Abs(dx) * halfY
                && (ax <= halfX || bx <= halfX) && (ay <= halfY || by <= halfY)
                && (ax >= -halfX || bx >= -halfX) && (ay >= -halfY || by >= -halfY)) return 0;
            // They are nearest at an end of the segment, or at the corner that faces it.
            double x = Math.Abs(ax) - halfX, y = Math.Abs(ay) - halfY;
            double least = (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0);
            x = Math.Abs(bx) - halfX;
            y = Math.Abs(by) - halfY;
            least = Min(least, (x > 0 ? x * x : 0) + (y > 0 ? y * y : 0));
            x = dy * offset > 0 ? -halfX : halfX;
            y = dx * offset < 0 ? -halfY : halfY;
            double along = (x - ax) * dx + (y - ay) * dy, squared = dx * dx + dy * dy;
            if (along > 0 && along < squared)
            {
                x -= ax + dx * (along / squared);
                y -= ay + dy * (along / squared);
                least = Min(least, x * x + y * y);
            }
            return Min(limit, Math.Sqrt(least));
        }

        /// <summary>A bit for each wall of row `y` from `first` to `last`, which are at most 24 cells.</summary>
        public int InRow(int y, int first, int last)
        {
            int walls = 0;
            for (int x = last & ~7; x >= (first & ~7); x -= 8) walls = walls << 8 | window.Block(x, y) & 0xff;
            return walls >> (first & 7) & (2 << last - first) - 1;
        }

        /// <summary>The corners of walls and cliffs inside a box of cells. It holds until the next call.</summary>
        public Polyline Corners(int left, int top, int right, int bottom)
        {
            _corners.count = 0;
            for (int y = top; y < bottom; y++)
                for (int x = left; x < right; x++)
                {
                    int above = window.Run(x, x, y) | window.Run(x + 1, x + 1, y) & ~Window.East;
                    int below = window.Run(x, x, y + 1) | window.Run(x + 1, x + 1, y + 1) & Window.Wall;
                    if ((above | below & ~Window.South) != 0) _corners.Add(new Vec(x + 0.5, y + 0.5));
                }
            return _corners;
        }

        /// <summary>Both ends of each cliff inside a box of cells, in pairs. It holds until the next call.</summary>
        public Polyline Cliffs(int left, int top, int right, int bottom)
        {
            _cliffs.count = 0;
            if (!window.heights.Exists) return _cliffs;
            for (int y = top; y <= bottom; y++)
                for (int start = left; start <= right; start = (start | 7) + 1)
                    for (int x = start, block = window.Run(start, right, y) & ~0xff; block != 0; x++)
                    {
                        if ((block & Window.East) != 0)
                            _cliffs.Add(new Vec(x + 0.5, y - 0.5)).Add(new Vec(x + 0.5, y + 0.5));
                        if ((block & Window.South) != 0)
                            _cliffs.Add(new Vec(x - 0.5, y + 0.5)).Add(new Vec(x + 0.5, y + 0.5));
                        block = Window.WithoutFirst(block);
                    }
            return _cliffs;
        }
    }
}
