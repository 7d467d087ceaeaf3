namespace Wayline.Core
{
    using System;
    using static Maths;

    /// <summary>
    /// What bounds the nodes of a chain in one round: the walls, and more softly the margin and dearer ground.
    /// </summary>
    sealed class Limits
    {
        /// <summary>The chain aims this far beyond the clearance, since a round only nearly meets its limits.</summary>
        const double Pad = 0.015;
        /// <summary>
        /// How far a wall yields to a unit of force: next to nothing, but limits that conflict still have a solution.
        /// </summary>
        const double Hard = 1e-5;
        /// <summary>
        /// The stiffness of a margin of one tile. Others scale so that a turn of their own radius dents them alike.
        /// </summary>
        const double MarginAgainstBending = 20;
        const double MarginAgainstTension = 50;
        /// <summary>The margin yields a little, so it is aimed at with this factor.</summary>
        const double MarginExcess = 1.03;
        /// <summary>How much the margin widens with each tile from a narrow place.</summary>
        const double Flare = 0.3;
        /// <summary>How far the narrowest place of a way holds the margin down to either side, in segments.</summary>
        const int NarrowsReach = 3;
        /// <summary>How far the chain keeps from dearer ground where it can, in tiles.</summary>
        const double Verge = 0.3;
        /// <summary>The stiffness of a verge whose far side costs twice as much.</summary>
        const double VergeAgainstBending = 15;
        const double VergeAgainstTension = 25;
        /// <summary>A verge gets no stiffer than this many times that.</summary>
        const double StiffestVerge = 10;
        /// <summary>
        /// A node often comes from the edge of a cell. It is moved this far, so that rounding does not choose the side.
        /// </summary>
        const double OffEdge = 1e-7;

        // A cheap stretch across the chain, as distances from it. The cost beyond an end is zero if the look ends
        // there.
        struct Lane
        {
            public double from, to, costBefore, costAfter;

            public double Distance => Max(Max(from, -to), 0);
        }

        readonly Contacts _contacts = new Contacts();
        readonly Crossings _crossings = new Crossings();
        Solver _solver;
        Node[] _nodes;

        /// <summary>
        /// Gives `solver` the limits of a round in which nodes move by up to `step`, and each stands for `coarseness`
        /// of the last round's.
        /// </summary>
        public void Add(Chain chain, Solver solver, double step, double coarseness, double tension, Room room)
        {
            _solver = solver;
            _nodes = chain.nodes;
            int segments = chain.count - 1;
            if (room == null)
            {
                for (int i = 0; i < segments; i++)
                    for (int sign = 1; sign >= -1; sign -= 2) solver.AddLimit(i, -sign, 0, step, Hard);
                return;
            }
            double reach = Max(room.clearance + 0.1, room.margin) + step;
            for (int i = 0; i < segments; i++)
                _contacts.Find(room.walls, i, _nodes[i].point.x, _nodes[i].point.y, _nodes[i + 1].point.x,
                    _nodes[i + 1].point.y, reach);
            FindPossibleDistances(segments, room);
            for (int i = 0; i < segments; i++)
            {
                AddSide(i, ref _contacts.sides[2 * i], 1, step, tension, room);
                AddSide(i, ref _contacts.sides[2 * i + 1], -1, step, tension, room);
            }
            for (int i = 1; i < segments && room.costs != null; i++)
            {
                if (_nodes[i].normal.IsZero) continue;
                Vec origin = chain.Origin(i);
                double usual = room.costs.At(CellAt(origin.x + OffEdge), CellAt(origin.y + OffEdge));
                AddVerges(i, usual, step, coarseness, tension, room);
            }
        }

        // Half the width of the way, or the distance of a stop. It widens gradually from each narrow place.
        void FindPossibleDistances(int segments, Room room)
        {
            Node[] nodes = _nodes;
            for (int i = 0; i < segments; i++) nodes[i].possible = double.PositiveInfinity;
            for (int i = 0; i < segments; i++)
            {
                double width = _contacts.sides[2 * i].atStart.distance + _contacts.sides[2 * i + 1].atStart.distance;
                double halfWidth = Max(width * 0.5, room.clearance + 0.001);
                if (halfWidth == double.PositiveInfinity) continue;
                for (int near = Math.Max(i - NarrowsReach, 0); near < segments && near <= i + NarrowsReach; near++)
                    if (halfWidth < nodes[near].possible) nodes[near].possible = halfWidth;
            }
            for (int i = 0; i <= segments; i++)
            {
                if (!nodes[i].isStop) continue;
                double distance = room.walls.Clearance(nodes[i].point, nodes[i].point,
                    Max(room.margin, room.clearance) + 0.2);
                nodes[i].possible = Min(nodes[i].possible, distance);
                if (i > 0) nodes[i - 1].possible = Min(nodes[i - 1].possible, distance);
            }
            for (int i = 1; i < segments; i++)
                nodes[i].possible = Min(nodes[i].possible, nodes[i - 1].possible + Flare * nodes[i].length);
            for (int i = segments - 1; i > 0; i--)
                nodes[i - 1].possible = Min(nodes[i - 1].possible, nodes[i].possible + Flare * nodes[i].length);
        }

        void AddSide(int segment, ref Side side, double sign, double step, double tension, Room room)
        {
            if (side.atStart.distance == double.PositiveInfinity && side.corner.distance == double.PositiveInfinity)
            {
                _solver.AddLimit(segment, -sign, 0, step, Hard);
                return;
            }
            ref Node node = ref _nodes[segment];
            // On the inside of a turn the curve cuts the chain's corners, by this much.
            double turn = Clamp(Max(node.turn * sign, _nodes[segment + 1].turn * sign), 0, 1.5);
            double cut = Max(turn * (node.length - room.clearance * turn) * 0.125, 0);
            double aim = Min(Min(room.clearance + Pad + cut, (room.clearance + node.possible) * 0.5), node.possible);
            if (side.atStart.distance < aim + step) Keep(segment, ref side.atStart, aim, Hard);
            else _solver.AddLimit(segment, -sign, 0, step, Hard);
            if (side.corner.distance < aim + step) Keep(segment, ref side.corner, aim, Hard);
            if (!room.HasMargin) return;
            double wish = Min(room.margin * MarginExcess, node.possible);
            double squared = wish * wish;
            double stiffness = MarginAgainstBending / (squared * squared) + MarginAgainstTension * tension / squared;
            double give = 1 / (stiffness * node.length);
            if (side.corner.distance < side.atStart.distance - Contacts.Tie)
                Keep(segment, ref side.corner, wish, give);
            else Keep(segment, ref side.atStart, wish, give);
        }

        void Keep(int segment, ref Contact contact, double distance, double give)
        {
            double from = contact.awayX * _nodes[segment].normal.x + contact.awayY * _nodes[segment].normal.y;
            double to = contact.awayX * _nodes[segment + 1].normal.x + contact.awayY * _nodes[segment + 1].normal.y;
            _solver.AddLimit(segment, from * (1 - contact.share), to * contact.share, contact.distance - distance, give);
        }

        // Keeps a node on the nearest stretch along its normal that costs about `usual`.
        void AddVerges(int index, double usual, double step, double coarseness, double tension, Room room)
        {
            ref Node node = ref _nodes[index];
            double reach = step + Verge, dearest = usual * (1 + room.slack), lastCost = 0;
            double x = node.normal.x * reach, y = node.normal.y * reach;
            Lane nearest = new Lane { from = double.PositiveInfinity }, open = new Lane();
            bool isOpen = false;
            Crossings crossing = _crossings;
            crossing.Start(node.point.x - x, node.point.y - y, node.point.x + x, node.point.y + y);
            while (crossing.Next())
            {
                double from = reach * (2 * crossing.entered - 1);
                double to = reach * (2 * crossing.left - 1);
                if (to - from < 1e-9) continue;
                double cost = room.costs.At(crossing.x, crossing.y);
                if (cost <= dearest)
                {
                    if (!isOpen)
                    {
                        open.from = from;
                        open.costBefore = lastCost;
                    }
                    open.to = to;
                }
                else if (isOpen && open.Distance < nearest.Distance)
                {
                    nearest = open;
                    nearest.costAfter = cost;
                }
                isOpen = cost <= dearest;
                lastCost = cost;
            }
            if (isOpen && open.Distance < nearest.Distance) nearest = open;
            double verge = Min(Verge, (nearest.to - nearest.from) / 2);
            double stiffness = (VergeAgainstBending + VergeAgainstTension * tension) * coarseness;
            if (nearest.costBefore > 0)
                _solver.AddLimit(index, 1, 0, -nearest.from - verge,
                    1 / (Min(nearest.costBefore / usual - 1, StiffestVerge) * stiffness));
            if (nearest.costAfter > 0)
                _solver.AddLimit(index, -1, 0, nearest.to - verge,
                    1 / (Min(nearest.costAfter / usual - 1, StiffestVerge) * stiffness));
        }
    }
}
