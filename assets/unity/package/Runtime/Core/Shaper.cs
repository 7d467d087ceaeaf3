namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;

    /// <summary>Makes a line from the path that a game found. An empty path gives an empty line.</summary>
    public sealed class Shaper
    {
        /// <summary>The line along the cells of a grid search, in order.</summary>
        public Line ShapeCells(IList<Cell> cells, Terrain terrain, ShapeSettings settings)
        {
            var turns = new List<Point>();
            for (int i = 0; i < cells.Count; i++)
            {
                Cell cell = cells[i];
                bool isStraight = i > 0 && i + 1 < cells.Count
                    && cells[i - 1].x + cells[i + 1].x == 2 * cell.x && cells[i - 1].y + cells[i + 1].y == 2 * cell.y;
                if (!isStraight) turns.Add(new Point(cell.x, cell.y, terrain.height == null ? 0 : terrain.height(cell.x, cell.y)));
            }
            return ShapePoints(turns, terrain, settings);
        }

        /// <summary>The line along points of the ground, such as the corners of a path over a navigation mesh.</summary>
        public Line ShapePoints(IList<Point> points, Terrain terrain, ShapeSettings settings)
        {
            var knots = new List<Point>();
            foreach (Point point in points)
                if (knots.Count == 0 || Distance(point, knots[knots.Count - 1]) > 1e-9) knots.Add(point);
            var line = new Line();
            if (knots.Count > 0) line.Add(knots[0].x, knots[0].y, knots[0].height + settings.height);
            for (int i = 0; i + 1 < knots.Count; i++)
            {
                // A Catmull-Rom spline. Its ends are mirrored: doubling them would make a knot interval of zero.
                Point b = knots[i], c = knots[i + 1];
                Point a = i > 0 ? knots[i - 1] : Mirrored(c, b), d = i + 2 < knots.Count ? knots[i + 2] : Mirrored(b, c);
                double before = Math.Pow(Distance(b, c) / Distance(a, b), settings.alpha);
                double after = Math.Pow(Distance(b, c) / Distance(c, d), settings.alpha);
                for (int step = 1; step < settings.smooth; step++)
                {
                    double t = step / (settings.smooth - 1.0);
                    line.Add(
                        Cubic(a.x, b.x, c.x, d.x, before, after, t),
                        Cubic(a.y, b.y, c.y, d.y, before, after, t),
                        Cubic(a.height, b.height, c.height, d.height, before, after, t) + settings.height);
                }
            }
            return line;
        }

        static double Cubic(double a, double b, double c, double d, double before, double after, double t)
        {
            double leg = c - b;
            double leaving = (leg + (b - a) * before * before) / (1 + before);
            double arriving = (leg + (d - c) * after * after) / (1 + after);
            return b + (leaving + (3 * leg - 2 * leaving - arriving + (leaving + arriving - 2 * leg) * t) * t) * t;
        }

        static Point Mirrored(Point point, Point about)
        {
            return new Point(2 * about.x - point.x, 2 * about.y - point.y, 2 * about.height - point.height);
        }

        static double Distance(Point a, Point b)
        {
            return Math.Sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.height - b.height) * (a.height - b.height));
        }
    }
}
