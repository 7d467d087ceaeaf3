namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>The samples of a shape as seen from above, which is made of cubic pieces.</summary>
    sealed class Curve
    {
        /// <summary>
        /// No segment is made shorter than this, in tiles: a strip folds on one that is much shorter than the next.
        /// </summary>
        public const double ShortestSegment = 0.01;

        public readonly Polyline points = new Polyline();
        /// <summary>The height of each point. It is empty if the curve is flat, or is to be draped.</summary>
        public readonly List<double> heights = new List<double>();
        /// <summary>The index of each piece's last point.</summary>
        public readonly List<int> ends = new List<int>();

        public void Start(Vec first)
        {
            points.Start(first);
            heights.Clear();
            ends.Clear();
        }

        /// <summary>
        /// The segments on a piece of a rounded or flowing line, if a long piece has `samples` points.
        /// </summary>
        public static int Segments(Vec start, Vec end, int samples) =>
            Floor(Clamp(start.Distance(end) / ShortestSegment, 1, samples - 1));

        /// <summary>Adds the cubic to `end` that has these velocities at its ends.</summary>
        public void AddPiece(Vec end, Vec leaving, Vec arriving, int segments)
        {
            var x = new Cubic(points.Last.x, end.x, leaving.x, arriving.x);
            var y = new Cubic(points.Last.y, end.y, leaving.y, arriving.y);
            double step = 1.0 / segments;
            for (int i = 1; i < segments; i++) points.Add(new Vec(x.At(i * step), y.At(i * step)));
            ends.Add(points.Add(end).count - 1);
        }

        public void AddStraight(Vec end, int samples)
        {
            Vec start = points.Last;
            int segments = Segments(start, end, samples);
            double step = 1.0 / segments, dx = end.x - start.x, dy = end.y - start.y;
            for (int i = 1; i < segments; i++)
                points.Add(new Vec(start.x + dx * (i * step), start.y + dy * (i * step)));
            ends.Add(points.Add(end).count - 1);
        }

        /// <summary>
        /// Makes it rise evenly between the heights that `heightAt` gives the ends of its pieces, in order.
        /// </summary>
        public void Raise(Func<Vec, double> heightAt)
        {
            heights.Clear();
            heights.Add(heightAt(points.at[0]));
            foreach (int end in ends)
            {
                int first = heights.Count - 1;
                double from = heights[first], to = heightAt(points.at[end]);
                for (int i = first + 1; i <= end; i++)
                    heights.Add(from + (to - from) * (i - first) / (end - first));
            }
        }

        /// <summary>
        /// Gives it the heights of the straight legs through `corners`. A curve that `cutsCorners` goes on to the next
        /// leg when that is nearer, and any other when it passes the corner.
        /// </summary>
        public void RaiseAlong(List<Step> corners, bool cutsCorners)
        {
            int leg = 0;
            Raise(point =>
            {
                for (; leg + 2 < corners.Count; leg++)
                {
                    Vec corner = corners[leg + 1].point;
                    bool isNearer = cutsCorners
                        && DistanceToSegment(point, corner, corners[leg + 2].point)
                            < DistanceToSegment(point, corners[leg].point, corner);
                    if (!point.Is(corner) && !isNearer) break;
                }
                Step from = corners[leg];
                Step to = corners[Math.Min(leg + 1, corners.Count - 1)];
                return from.height + (to.height - from.height) * NearestFraction(point, from.point, to.point);
            });
        }
    }

    /// <summary>One coordinate of a piece, for a parameter from 0 to 1.</summary>
    struct Cubic
    {
        readonly double _a, _b, _c, _d;

        public Cubic(double start, double end, double leaving, double arriving)
        {
            double leg = end - start;
            _a = start;
            _b = leaving;
            _c = leg * 3 - leaving * 2 - arriving;
            _d = leaving + arriving - leg * 2;
        }

        public double At(double t) => _a + (_b + (_c + _d * t) * t) * t;
    }
}
