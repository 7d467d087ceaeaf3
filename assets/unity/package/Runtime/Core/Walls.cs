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
        readonly Polyline _cliffs = new Polyline();

        public Walls(Window window) { this.window = window; }

        /// <summary>The least distance from the segment a-b to a wall, or `limit` if no wall is nearer.</summary>
        public double Clearance(Vec a, Vec b, double limit) => Nearest(a.x, a.y, b.x, b.y, limit, Tiny);

        public bool IsClear(Vec a, Vec b, double clearance) =>
            Nearest(a.x, a.y, b.x, b.y, clearance, clearance) >= clearance;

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
            double lowY = Min(ay, by), highY = Max(ay, by), xPerY = (bx - ax) / (by - ay);
            bool isLevel = !(Math.Abs(xPerY) < double.MaxValue);
            int bottom = Floor(highY + nearest + 0.5);
            for (int y = Ceiling(lowY - nearest - 0.5); y <= bottom && nearest >= nearEnough; y++)
            {
                // Only the part of the segment that is within reach of this row matters.
                double reach = nearest + 0.5;
                double one = isLevel ? ax : ax + (Clamp(y - reach, lowY, highY) - ay) * xPerY;
                double other = isLevel ? bx : ax + (Clamp(y + reach, lowY, highY) - ay) * xPerY;
                int first = Ceiling(Min(one, other) - reach);
                int last = Floor(Max(one, other) + reach);
                for (int x = first; x <= last;)
                {
                    int block = window.Block(x & ~7, y) >> (x & 7);
                    int end = Math.Min(x | 7, last);
                    for (; x <= end; x++, block >>= 1)
                    {
                        if ((block & (Window.Wall | Window.East | Window.South)) == 0) continue;
                        if ((block & Window.Wall) != 0)
                            nearest = ToBox(ax - x, ay - y, bx - x, by - y, 0.5, 0.5, nearest);
                        if ((block & Window.East) != 0)
                            nearest = ToBox(ax - (x + 0.5), ay - y, bx - (x + 0.5), by - y, 0, 0.5, nearest);
                        if ((block & Window.South) != 0)
                            nearest = ToBox(ax - x, ay - (y + 0.5), bx - x, by - (y + 0.5), 0.5, 0, nearest);
                    }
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

        /// <summary>Both ends of each cliff at the cells of a box, in pairs. It holds until the next call.</summary>
        public Polyline Cliffs(int left, int top, int right, int bottom)
        {
            _cliffs.count = 0;
            if (!window.heights.Exists) return _cliffs;
            for (int y = top - 1; y <= bottom; y++)
            {
                int any = 0;
                for (int x = (left - 1) & ~7; x <= right; x += 8) any |= window.Block(x, y);
                if ((any & 0xffff00) == 0) continue;
                for (int x = left - 1; x <= right; x++)
                    if ((window.Block(x & ~7, y) >> (x & 7) & Window.East) != 0)
                        _cliffs.Add(new Vec(x + 0.5, y - 0.5)).Add(new Vec(x + 0.5, y + 0.5));
                for (int x = left - 1; x <= right; x++)
                    if ((window.Block(x & ~7, y) >> (x & 7) & Window.South) != 0)
                        _cliffs.Add(new Vec(x - 0.5, y + 0.5)).Add(new Vec(x + 0.5, y + 0.5));
            }
            return _cliffs;
        }
    }
}
