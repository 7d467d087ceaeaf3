namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;

    /// <summary>
    /// The Catmull-Rom spline at any alpha, and its repair. The straight legs are clear, and a piece hugs its leg once
    /// that leg and its neighbours are short. So in rounds, each piece that comes too near a wall or costs too much has
    /// its leg halved; or a neighbour's, if that is over twice as long.
    /// </summary>
    static class Spline
    {
        /// <summary>A leg this short is not halved, which bounds the work whatever the input.</summary>
        const double ShortestLeg = 1e-5;
        /// <summary>A piece keeps this share of the margin that its leg has. It needs the rest to bend.</summary>
        const double MarginShare = 0.92;
        /// <summary>Repair gives up on a line of more samples.</summary>
        const int MostSamples = 4000000;

        /// <summary>Makes `curve` the spline through `knots`, with their heights if it `rises`.</summary>
        public static void Through(List<Step> knots, ShapeSettings settings, bool rises, Curve curve)
        {
            curve.Start(knots[0].point);
            if (rises) curve.heights.Add(knots[0].height);
            for (int i = 0; i + 1 < knots.Count; i++) AddPiece(knots, i, settings, rises, curve);
        }

        // The ends are mirrored: doubling them would make a knot interval of zero.
        static void AddPiece(List<Step> knots, int index, ShapeSettings settings, bool rises, Curve curve)
        {
            Step start = knots[index], end = knots[index + 1], leg = Leg(start, end);
            Step leaving = Tangent(leg, index > 0 ? Leg(knots[index - 1], start) : leg, settings.alpha);
            Step arriving = Tangent(leg, index + 2 < knots.Count ? Leg(end, knots[index + 2]) : leg, settings.alpha);
            int segments = settings.smooth - 1;
            curve.AddPiece(end.point, leaving.point, arriving.point, segments);
            if (!rises) return;
            var height = new Cubic(start.height, end.height, leaving.height, arriving.height);
            for (int i = 1; i < segments; i++) curve.heights.Add(height.At(i * (1.0 / segments)));
            curve.heights.Add(end.height);
        }

        static Step Leg(Step from, Step to) => new Step(to.point - from.point, to.height - from.height);
        static double Length(Step leg) => Math.Sqrt(leg.point.Dot(leg.point) + leg.height * leg.height);
        static double LegLength(List<Step> knots, int index) =>
            index + 1 < knots.Count ? Length(Leg(knots[index], knots[index + 1])) : 0;
        static double Interval(Step leg, double alpha) =>
            alpha == 0.5 ? Math.Sqrt(Length(leg)) : Math.Pow(Length(leg), alpha);

        static Step Tangent(Step leg, Step other, double alpha)
        {
            double ratio = Interval(leg, alpha) / Interval(other, alpha);
            double scale = 1 / (1 + ratio);
            return new Step((leg.point + other.point * (ratio * ratio)) * scale,
                (leg.height + other.height * (ratio * ratio)) * scale);
        }

        /// <summary>
        /// `knots` with as many more between them as keep the spline in `room`. It overwrites `scratch`.
        /// </summary>
        public static List<Step> Repaired(List<Step> knots, ShapeSettings settings, Room room, Curve scratch)
        {
            var toCheck = new List<int>();
            for (int i = 0; i + 1 < knots.Count; i++) toCheck.Add(i);
            var leg = new Polyline();
            while (knots.Count < MostSamples / settings.smooth)
            {
                bool[] halve = new bool[knots.Count], isFaulty = new bool[knots.Count];
                foreach (int i in toCheck)
                {
                    scratch.Start(knots[i].point);
                    AddPiece(knots, i, settings, false, scratch);
                    if (Fits(scratch.points, leg.Start(knots[i].point).Add(knots[i + 1].point), room))
                        continue;
                    int before = Math.Max(i - 1, 0);
                    int neighbour = LegLength(knots, before) > LegLength(knots, i + 1) ? before : i + 1;
                    int chosen = LegLength(knots, neighbour) > 2 * LegLength(knots, i) ? neighbour : i;
                    halve[chosen] |= LegLength(knots, chosen) > ShortestLeg;
                    isFaulty[i] = true;
                }
                if (Array.IndexOf(halve, true) < 0) break;
                List<Step> old = knots;
                knots = new List<Step>(2 * old.Count);
                toCheck.Clear();
                for (int i = 0; i < old.Count; i++)
                {
                    // A piece changes only if its own leg or a neighbour's does.
                    if (i + 1 < old.Count && (isFaulty[i] || halve[Math.Max(i - 1, 0)] || halve[i] || halve[i + 1]))
                        toCheck.Add(knots.Count);
                    knots.Add(old[i]);
                    if (!halve[i]) continue;
                    toCheck.Add(knots.Count);
                    knots.Add(new Step((old[i].point + old[i + 1].point) * 0.5,
                        (old[i].height + old[i + 1].height) * 0.5));
                }
            }
            return knots;
        }

        static bool Fits(Polyline piece, Polyline leg, Room room)
        {
            double needed = room.clearance + Room.Spare;
            double least = room.walls.Clearance(piece, needed);
            if (least < needed)
            {
                // A line from mid-walk may start too near a wall. No halving mends that, so it need only stay out.
                double ofLeg = room.walls.Clearance(leg, needed);
                if (ofLeg >= needed || least < ofLeg / 2) return false;
            }
            if (room.HasMargin)
            {
                double wish = MarginShare * room.walls.Clearance(leg, room.margin);
                if (room.walls.Clearance(piece, wish) < wish) return false;
            }
            return room.Affords(piece, leg);
        }
    }
}
