namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>A node of a chain, with the segment that leaves it.</summary>
    struct Node
    {
        public Vec point;
        public bool isStop;
        /// <summary>The place on the outline that it came from: a leg's index plus a share of that leg.</summary>
        public double origin;
        /// <summary>The way that it moves in this round; zero if it cannot.</summary>
        public Vec normal;
        /// <summary>Twice the tangent of half its angle: the angle itself, until it gets sharp.</summary>
        public double turn;
        /// <summary>Of its segment.</summary>
        public Vec direction;
        public double length;
        /// <summary>The distance from walls that its segment can have.</summary>
        public double possible;
    }

    /// <summary>
    /// Relaxes an outline into a chain of short segments that bends as little as the walls allow. It minimises its
    /// bending plus a tension times its length. Each round spaces the nodes evenly, and moves them all along their
    /// normals at once.
    /// </summary>
    sealed class Chain
    {
        /// <summary>
        /// How far a node may move in each of the first rounds, in tiles. These only find the way roughly.
        /// </summary>
        static readonly double[] CoarseSteps = { 0.5, 1, 1, 1 };
        /// <summary>
        /// Their segments are this many times as long. At twice the length they lose the loops at via cells.
        /// </summary>
        const double Coarse = 1.5;
        /// <summary>
        /// The steps of the next rounds. The chain is spaced evenly before each round of either kind.
        /// </summary>
        static readonly double[] FineSteps = { 0.5, 0.3 };
        /// <summary>
        /// Those of the last rounds. Spacing the chain again would cut its corners, so these leave it out.
        /// </summary>
        static readonly double[] SettlingSteps = { 0.1 };
        static readonly double[] TightSettlingSteps = { 0.15, 0.08 };
        /// <summary>
        /// From this tension up, a chain among walls has no wide turns to find, and needs only these.
        /// </summary>
        const double Taut = 1;
        static readonly double[] TautCoarseSteps = { 1, 1, 1 };
        static readonly double[] TautFineSteps = { 0.5 };
        /// <summary>
        /// A chain that tension or costs hold near its outline skips the last coarse round, up to this margin.
        /// </summary>
        const double NearMargin = 2;
        /// <summary>The solves in a round of each kind.</summary>
        const int MovingSolves = 5;
        const int SettlingSolves = 8;
        /// <summary>The weight that keeps the chain straight at a stop.</summary>
        const double Stiff = 1e5;

        /// <summary>The first `count` of these are its nodes.</summary>
        public Node[] nodes = new Node[64];
        public int count;
        public List<Step> outline;

        Node[] _spare = new Node[64];
        readonly Solver _solver = new Solver();
        readonly Limits _limits = new Limits();

        /// <summary>The share of the segment between a node and a neighbour that the node's curve takes.</summary>
        public static double ArmShare(bool neighbourIsStop) => neighbourIsStop ? 1 : 0.5;

        /// <summary>The point of the outline that a node came from.</summary>
        public Vec Origin(int index)
        {
            double origin = nodes[index].origin, share = origin - (int)origin;
            Vec from = outline[(int)origin].point, to = outline[Ceiling(origin)].point;
            return new Vec(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
        }

        /// <summary>
        /// Becomes the relaxed chain along `corners`. It all but always keeps the clearance, but nothing here checks
        /// that.
        /// </summary>
        public void Relax(List<Step> corners, Vec? heading, double tension, Room room)
        {
            outline = corners;
            count = corners.Count;
            if (nodes.Length < count) nodes = new Node[count];
            for (int i = 0; i < count; i++)
                nodes[i] = new Node { point = corners[i].point, isStop = corners[i].isStop, origin = i };
            // A clearance that all but fills a one-tile corridor needs shorter segments to get round its corners.
            bool isTight = room != null && room.clearance > 0.4 && room.clearance < 0.5;
            bool isTaut = room != null && tension >= Taut;
            bool isNear = room != null && !isTight && room.margin <= NearMargin && (isTaut || room.costs != null);
            double spacing = isTight ? 0.35 : 0.5, coarseness = isTight ? 1 : Coarse;
            double[] coarseSteps = isTaut ? TautCoarseSteps : CoarseSteps;
            for (int i = 0; i < coarseSteps.Length - (isNear ? 1 : 0); i++)
            {
                SpaceEvenly(spacing * coarseness);
                Move(coarseSteps[i], coarseness, MovingSolves, heading, tension, room);
            }
            foreach (double step in isTaut ? TautFineSteps : FineSteps)
            {
                SpaceEvenly(spacing);
                Move(step, 1, MovingSolves, heading, tension, room);
            }
            // Where only a margin holds a taut chain, it is well off the walls already.
            if (isTight || !(isTaut && room.HasMargin && room.costs == null))
                foreach (double step in isTight ? TightSettlingSteps : SettlingSteps)
                    Move(step, 1, SettlingSolves, heading, tension, room);
            StraightenStops(heading);
        }

        void Move(double step, double coarseness, int solves, Vec? heading, double tension, Room room)
        {
            StraightenStops(heading);
            Measure(heading.HasValue);
            _solver.Start(count);
            AddEnergy(tension);
            _limits.Add(this, _solver, step, coarseness, tension, room);
            _solver.Solve(solves);
            for (int i = 0; i < count; i++)
            {
                double shift = _solver.unknowns[i];
                if (!(Math.Abs(shift) <= double.MaxValue)) continue;
                shift = Clamp(shift, -1.2 * step, 1.2 * step);
                ref Node node = ref nodes[i];
                node.point.x += node.normal.x * shift;
                node.point.y += node.normal.y * shift;
            }
        }

        // Equal segments from each stop to the next, and half a segment beside each stop.
        void SpaceEvenly(double spacing)
        {
            Node[] old = nodes;
            int oldCount = count, first = 0;
            double total = 0;
            nodes = _spare;
            _spare = old;
            nodes[0] = old[0];
            count = 1;
            for (int last = 1; last < oldCount; last++)
            {
                total += old[last - 1].length = old[last - 1].point.Distance(old[last].point);
                if (!old[last].isStop) continue;
                int parts = Math.Max(Ceiling(total / spacing - 1e-6), 2), segment = first;
                if (nodes.Length <= count + parts) Array.Resize(ref nodes, 2 * (count + parts));
                double passed = 0;
                for (int part = 0; part < parts; part++)
                {
                    double distance = (part + 0.5) * total / parts;
                    while (passed + old[segment].length < distance) passed += old[segment++].length;
                    ref Node from = ref old[segment];
                    ref Node to = ref old[segment + 1];
                    ref Node node = ref nodes[count++];
                    double share = (distance - passed) / from.length;
                    node.point.x = from.point.x + (to.point.x - from.point.x) * share;
                    node.point.y = from.point.y + (to.point.y - from.point.y) * share;
                    node.origin = from.origin + (to.origin - from.origin) * share;
                    node.isStop = false;
                }
                nodes[count++] = old[last];
                first = last;
                total = 0;
            }
        }

        // Puts the two neighbours of each inner stop in line with it, and the second node along `heading`.
        void StraightenStops(Vec? heading)
        {
            if (heading.HasValue)
                nodes[1].point = nodes[0].point + heading.Value * nodes[0].point.Distance(nodes[1].point);
            for (int i = 1; i + 1 < count; i++)
            {
                if (!nodes[i].isStop) continue;
                Vec stop = nodes[i].point;
                Vec arriving = stop - nodes[i - 1].point;
                Vec leaving = nodes[i + 1].point - stop;
                Vec direction = (arriving + leaving).IsZero ? arriving.Unit.Perp : (arriving + leaving).Unit;
                nodes[i - 1].point = stop - direction * arriving.Length;
                nodes[i + 1].point = stop + direction * leaving.Length;
            }
        }

        void Measure(bool hasHeading)
        {
            nodes[0].normal = nodes[count - 1].normal = new Vec();
            nodes[0].turn = nodes[count - 1].turn = 0;
            double inX = 0, inY = 0;
            for (int i = 0; i + 1 < count; i++)
            {
                ref Node node = ref nodes[i];
                double outX = nodes[i + 1].point.x - node.point.x;
                double outY = nodes[i + 1].point.y - node.point.y;
                node.length = Max(Math.Sqrt(outX * outX + outY * outY), 1e-12);
                node.direction.x = outX /= node.length;
                node.direction.y = outY /= node.length;
                if (i > 0)
                {
                    node.turn = 2 * (inX * outY - inY * outX) / Max(1 + (inX * outX + inY * outY), 0.05);
                    double x = inX + outX, y = inY + outY, squared = x * x + y * y;
                    double scale = node.isStop || hasHeading && i == 1 || squared == 0 ? 0 : 1 / Math.Sqrt(squared);
                    node.normal.x = -y * scale;
                    node.normal.y = x * scale;
                }
                inX = outX;
                inY = outY;
            }
        }

        // Bending plus `tension` times length, to the second order in the shifts. A swing is how a segment's angle
        // changes as one of its ends shifts, and a stretch how its length does.
        void AddEnergy(double tension)
        {
            double lastSwingFrom = 0;
            double lastSwingTo = 0;
            double lastStretchFrom = 0;
            double lastStretchTo = 0;
            for (int i = 0; i + 1 < count; i++)
            {
                ref Node from = ref nodes[i];
                ref Node to = ref nodes[i + 1];
                double acrossX = -from.direction.y / from.length;
                double acrossY = from.direction.x / from.length;
                double swingFrom = -(acrossX * from.normal.x + acrossY * from.normal.y);
                double swingTo = acrossX * to.normal.x + acrossY * to.normal.y;
                double stretchFrom = -(from.direction.x * from.normal.x + from.direction.y * from.normal.y);
                double stretchTo = from.direction.x * to.normal.x + from.direction.y * to.normal.y;
                _solver.AddPair(i, swingFrom, swingTo, tension * from.length * 0.5, tension * stretchFrom * 0.5,
                    tension * stretchTo * 0.5);
                double turn = from.turn;
                if (i > 0 && from.isStop)
                    _solver.Add(i - 1, -lastSwingFrom, swingFrom - lastSwingTo, swingTo, -turn, Stiff);
                else if (i > 0)
                {
                    // The node's curve bends by turn² / span, so a longer span lowers it too.
                    double back = ArmShare(nodes[i - 1].isStop);
                    double forth = ArmShare(to.isStop);
                    double perSpan = 1 / (back * nodes[i - 1].length + forth * from.length);
                    double gain = 1 + turn * turn * 0.25;
                    double growth = back * lastStretchTo + forth * stretchFrom;
                    _solver.Add(
                        i - 1,
                        -lastSwingFrom * gain - back * lastStretchFrom * turn * perSpan * 0.5,
                        (swingFrom - lastSwingTo) * gain - growth * turn * perSpan * 0.5,
                        swingTo * gain - forth * stretchTo * turn * perSpan * 0.5,
                        -turn,
                        perSpan);
                }
                lastSwingFrom = swingFrom;
                lastSwingTo = swingTo;
                lastStretchFrom = stretchFrom;
                lastStretchTo = stretchTo;
            }
        }
    }
}
