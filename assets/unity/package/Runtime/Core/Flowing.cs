namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// The flowing shape: the quadratic B-spline of a relaxed chain. The relaxation only aims at the clearance, so each
    /// segment is then checked exactly, and around one that fails, the chain goes back to its outline, which is clear.
    /// </summary>
    static class Flowing
    {
        /// <summary>
        /// What a tile of length costs against bending. A line then turns within about six tiles of a corner.
        /// </summary>
        public const double Tension = 0.03;
        /// <summary>The greatest tension of a line that no walls hold.</summary>
        const double Most = 100;
        /// <summary>
        /// A parabola turns sharply at the end of its shorter arm, so the other is no longer than this many times that.
        /// </summary>
        const double MostArmRatio = 1.5;
        /// <summary>
        /// A chain rejoins its outline no nearer to a corner than this, in tiles, which leaves that corner its turn.
        /// </summary>
        const double CornerRoom = 0.8;

        /// <summary>A hairpin becomes a loop as wide as the tension lets it, so short legs need more of it.</summary>
        public static double TensionWithoutWalls(List<Step> outline)
        {
            double meanLeg = Outline.Length(outline) / (outline.Count - 1);
            return Clamp(1 / (meanLeg * meanLeg), Tension, Most);
        }

        /// <summary>
        /// Makes `curve` follow `corners`, with about `smooth` samples to four pieces, which are two tiles.
        /// </summary>
        public static void Along(List<Step> corners, int smooth, Room room, Curve curve)
        {
            Fillet.Arms arms = (int index, out double back, out double forth) =>
            {
                Step before = corners[index - 1], after = corners[index + 1];
                back = Chain.ArmShare(before.isStop) * before.point.Distance(corners[index].point);
                forth = Chain.ArmShare(after.isStop) * after.point.Distance(corners[index].point);
                double most = MostArmRatio * Min(back, forth);
                back = Min(back, most);
                forth = Min(forth, most);
            };
            Fillet.Along(corners, arms, AddParabola, (smooth + 2) / 4 + 1, room, curve);
        }

        static void AddParabola(Curve curve, Vec corner, Vec to, int samples)
        {
            Vec from = curve.points.Last;
            curve.AddPiece(to, (corner - from) * 2, (to - corner) * 2, Curve.Segments(from, to, samples));
        }

        /// <summary>
        /// The corners of `chain` once it is relaxed along `outline`, with every segment in `room` if there is one.
        /// </summary>
        public static List<Step> Relaxed(Chain chain, List<Step> outline, Vec? heading, double tension, Room room)
        {
            chain.Relax(outline, heading, tension, room);
            Node[] nodes = chain.nodes;
            bool[] isBack = room == null ? new bool[chain.count] : PutBack(chain, room);
            var corners = new List<Step>(chain.count) { new Step(nodes[0].point, 0, true) };
            for (int i = 1; i < chain.count; i++)
            {
                bool isOnOutline = isBack[i - 1] && isBack[i];
                for (int at = (int)nodes[i - 1].origin + 1; isOnOutline && at < Ceiling(nodes[i].origin); at++)
                    AddNew(corners, outline[at]);
                // Without the nodes between them, the outline's corners have whole legs to turn on.
                if (nodes[i].isStop || !(isOnOutline && isBack[i + 1]))
                    AddNew(corners, new Step(nodes[i].point, 0, nodes[i].isStop));
            }
            return corners;
        }

        static void AddNew(List<Step> corners, Step corner)
        {
            if (corner.isStop || !corner.point.Is(corners[corners.Count - 1].point)) corners.Add(corner);
        }

        // Puts the nodes around each segment that is too near a wall back on the outline, and tells which are on it.
        static bool[] PutBack(Chain chain, Room room)
        {
            Node[] nodes = chain.nodes;
            var isBack = new bool[chain.count];
            for (int i = 0; i < chain.count; i++) isBack[i] = nodes[i].isStop;
            Polyline segment = new Polyline(), replaced = new Polyline();
            for (int i = 0; i + 1 < chain.count;)
            {
                // Only the first leg can be inside the clearance, and then least so at the character.
                replaced.Start(nodes[i].origin < 1 ? nodes[0].point : chain.Origin(i));
                if (isBack[i] && isBack[i + 1]
                    || room.Allows(segment.Start(nodes[i].point).Add(nodes[i + 1].point), replaced))
                {
                    i++;
                    continue;
                }
                int first = i, last = i + 1;
                while (first > 0 && !CanRejoinAt(chain, first) && !(isBack[first - 1] && isBack[first]))
                    first--;
                while (last + 1 < chain.count && !CanRejoinAt(chain, last)) last++;
                for (int at = first; at <= last; at++)
                {
                    nodes[at].point = chain.Origin(at);
                    isBack[at] = true;
                }
                i = Math.Max(first - 1, 0);
            }
            return isBack;
        }

        // The neighbours of a stop go back together, so that they stay in line with it.
        static bool CanRejoinAt(Chain chain, int index)
        {
            Node[] nodes = chain.nodes;
            Vec origin = chain.Origin(index);
            return !nodes[index - 1].isStop && !nodes[index].isStop && !nodes[index + 1].isStop
                && chain.outline[(int)nodes[index].origin].point.Distance(origin) >= CornerRoom
                && chain.outline[Ceiling(nodes[index].origin)].point.Distance(origin) >= CornerRoom;
        }
    }
}
