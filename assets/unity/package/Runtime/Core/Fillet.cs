namespace Wayline.Core
{
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// Replaces each corner of an outline by a curve that touches both of its legs: the last step of the rounded and
    /// the flowing shape. The legs are clear, and a curve lies within its corner, so one that comes too near a wall, or
    /// costs too much, is shrunk until it passes.
    /// </summary>
    static class Fillet
    {
        /// <summary>A straight run or an arm that is shorter than this is left out, in tiles.</summary>
        const double Shortest = 1e-6;

        /// <summary>How far the curve of the corner at `index` may reach along its legs.</summary>
        public delegate void Arms(int index, out double back, out double forth);
        /// <summary>Adds the pieces that lead from the end of `curve` to `to`, inside `corner`.</summary>
        public delegate void Bend(Curve curve, Vec corner, Vec to, int samples);

        /// <summary>
        /// Makes `curve` follow `outline`, with up to `samples` points a piece, and in `room` if there is one.
        /// </summary>
        public static void Along(List<Step> outline, Arms arms, Bend bend, int samples, Room room, Curve curve)
        {
            curve.Start(outline[0].point);
            var bent = new Curve();
            var legs = new Polyline();
            for (int i = 1; i < outline.Count; i++)
            {
                Vec corner = outline[i].point, end = curve.points.Last;
                double back = 0, forth = 0;
                if (!outline[i].isStop)
                {
                    arms(i, out back, out forth);
                    double shorter = Min(back, forth);
                    bool leavesStub = IsStub(corner.Distance(end) - back)
                        || outline[i + 1].isStop && IsStub(corner.Distance(outline[i + 1].point) - forth);
                    if (leavesStub && shorter > 5 * Curve.ShortestSegment)
                    {
                        back *= 1 - Curve.ShortestSegment / shorter;
                        forth *= 1 - Curve.ShortestSegment / shorter;
                    }
                }
                bent.Start(corner);
                for (; back >= Shortest && forth >= Shortest; back *= Outline.Shrink, forth *= Outline.Shrink)
                {
                    Vec from = Towards(corner, end, back);
                    Vec to = Towards(corner, outline[i + 1].point, forth);
                    bent.Start(from);
                    bend(bent, corner, to, samples);
                    legs.Start(from).Add(corner).Add(to);
                    if (room == null || room.Allows(bent.points, legs) && room.Affords(bent.points, legs))
                        break;
                    bent.Start(corner);
                }
                if (!bent.points.at[0].Is(end)) curve.AddStraight(bent.points.at[0], samples);
                foreach (int last in bent.ends) curve.ends.Add(curve.points.count - 1 + last);
                for (int at = 1; at < bent.points.count; at++) curve.points.Add(bent.points.at[at]);
            }
        }

        // The last corner may have left exactly the shortest segment, which rounding must not turn into a stub.
        static bool IsStub(double run) => run >= Shortest && run < Curve.ShortestSegment - Shortest;

        // The point `distance` from `corner` towards `end`; `end` itself if next to nothing would be left.
        static Vec Towards(Vec corner, Vec end, double distance)
        {
            double length = corner.Distance(end), share = distance / length;
            return length - distance < Shortest
                ? end : new Vec(corner.x + (end.x - corner.x) * share, corner.y + (end.y - corner.y) * share);
        }
    }
}
