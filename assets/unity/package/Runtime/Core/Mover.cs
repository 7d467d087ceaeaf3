namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;
    using Turn = Rounded.Turn;

    /// <summary>
    /// Makes space for the arcs of a rounded line. A path hugs the walls, which would make most turns tight. So its
    /// corners are moved, merged and dropped, in ever smaller steps, wherever that widens a turn or shortens the line
    /// and brings no leg nearer to a wall.
    /// </summary>
    sealed class Mover
    {
        /// <summary>The steps by which corners move, in tiles.</summary>
        static readonly double[] Steps = { 4, 2, 1, 0.5, 0.25, 0.125 };
        /// <summary>The most passes over the corners at each step.</summary>
        const int Passes = 3;
        /// <summary>What a tile of length costs, where a tile of arc that a turn lacks costs 1.</summary>
        const double LengthCost = 0.1;
        /// <summary>
        /// What a tile of arc costs. Without it, the line would swing far out to widen one turn a little.
        /// </summary>
        const double ArcCost = 2.5;
        /// <summary>A corner moves many times, so each move has only this share of the slack in cost.</summary>
        const double MoveSlack = 0.1;

        // Up to one corner in place of one or two. It replaces none if there is no change.
        struct Change
        {
            public bool hasTurn;
            public Turn turn;
            public int replaced;
        }

        readonly double _radius;
        readonly bool _shortens;
        readonly Room _room;
        readonly Polyline _old = new Polyline(), _new = new Polyline();
        // The corner that is tried, with up to two before it and three after; and the same with a change.
        readonly Turn[] _around = new Turn[6], _changed = new Turn[6];
        int _own, _count;
        // The best change to it so far, and what that costs.
        Change _best;
        double _least;

        /// <summary>
        /// With `shortens`, corners that have the space move too, which makes the line depend on the walls alone.
        /// </summary>
        public Mover(double radius, bool shortens, Room room)
        {
            _radius = radius;
            _shortens = shortens;
            _room = room;
        }

        public List<Step> MakeSpace(List<Step> outline)
        {
            Turn[] turns = Rounded.WithDistances(outline, _room);
            var isSettled = new bool[turns.Length];
            int count = turns.Length;
            foreach (double step in Steps)
            {
                Array.Clear(isSettled, 0, count);
                for (int pass = 0; pass < Passes; pass++) count = Pass(turns, isSettled, count, step);
            }
            var moved = new List<Step>(count);
            for (int i = 0; i < count; i++) moved.Add(new Step(turns[i].point, 0, turns[i].isStop));
            return moved;
        }

        // Tries each corner that is not settled once, and tells how many are left. One is settled if neither it nor a
        // neighbour changed.
        int Pass(Turn[] turns, bool[] isSettled, int count, double step)
        {
            int done = 0;
            bool followsChange = false;
            for (int i = 0; i < count;)
            {
                _best.replaced = 0;
                if (!turns[i].isStop && (followsChange || !isSettled[i]))
                {
                    _count = 0;
                    for (int at = Math.Max(done - 2, 0); at < done; at++) _around[_count++] = turns[at];
                    _own = _count;
                    for (int at = i; at < count && at < i + 4; at++) _around[_count++] = turns[at];
                    FindBestChange(step);
                }
                if (_best.replaced == 0)
                {
                    turns[done] = turns[i++];
                    isSettled[done++] = !followsChange;
                    followsChange = false;
                    continue;
                }
                isSettled[done - 1] = false;
                if (_best.hasTurn)
                {
                    turns[done] = _best.turn;
                    isSettled[done++] = false;
                }
                else turns[done - 1].distance = Min(turns[done - 1].distance, turns[i].distance);
                followsChange = true;
                i += _best.replaced;
            }
            return done;
        }

        void FindBestChange(double step)
        {
            Change merge = Merge();
            // A margin traces each turn with several corners, which one arc replaces.
            if (merge.replaced > 0 && _room.HasMargin && Fits(merge))
            {
                _best = merge;
                return;
            }
            double lack = Lack(_around, _count);
            bool mayMove = _shortens || lack > 0;
            if (!mayMove && merge.replaced == 0) return;
            _least = lack + Extent(_around, _count) - 1e-3;
            if (mayMove) Try(new Change { replaced = 1 });
            if (merge.replaced > 0) Try(merge);
            if (!mayMove) return;
            Vec point = _around[_own].point;
            Vec arriving = (point - _around[_own - 1].point).Unit;
            Vec leaving = (_around[_own + 1].point - point).Unit;
            TryAt(point + (arriving - leaving).Unit * step);
            TryAt(point + arriving * step);
            TryAt(point - leaving * step);
            TryAt(point - arriving * step);
            TryAt(point + leaving * step);
        }

        void TryAt(Vec point) => Try(Replacing(1, point));

        Change Replacing(int count, Vec point)
        {
            var turn = new Turn { point = point, distance = _around[_own + count - 1].distance };
            return new Change { hasTurn = true, turn = turn, replaced = count };
        }

        void Try(Change change)
        {
            int count = 0;
            for (int i = 0; i < _own; i++) _changed[count++] = _around[i];
            if (change.hasTurn) _changed[count++] = change.turn;
            for (int i = _own + change.replaced; i < _count; i++) _changed[count++] = _around[i];
            // A corner fewer is worth a little length.
            double cost = Extent(_changed, count) - LengthCost * (_count - count) * 0.5;
            if (!(cost < _least) || !Fits(change)) return;
            cost += Lack(_changed, count);
            if (!(cost < _least)) return;
            _least = cost;
            _best = change;
        }

        bool Fits(Change change)
        {
            Turn before = _around[_own - 1];
            Vec after = _around[_own + change.replaced].point;
            double own = _around[_own].distance;
            // One leg that replaces two must not give up the margin of either.
            bool isClear = change.hasTurn
                ? IsClear(before.point, change.turn.point, before.distance)
                    && IsClear(change.turn.point, after, change.turn.distance)
                : IsClear(before.point, after, _room.HasMargin ? Max(before.distance, own) : Min(before.distance, own));
            if (!isClear || _room.costs == null) return isClear;
            _old.Start(before.point);
            for (int i = 0; i <= change.replaced; i++) _old.Add(_around[_own + i].point);
            _new.Start(before.point);
            if (change.hasTurn) _new.Add(change.turn.point);
            return _room.Affords(_new.Add(after), _old, MoveSlack);
        }

        bool IsClear(Vec from, Vec to, double distance) =>
            from.DistanceSquared(to) > 0.01
                && _room.walls.IsClear(from, to, Max(distance - 1e-9, _room.clearance + 2 * Room.Spare));

        // One corner for this one and the next, where their outer legs meet, if they turn the same way.
        Change Merge()
        {
            if (_own + 2 >= _count || _around[_own + 1].isStop) return new Change();
            Vec a = _around[_own - 1].point;
            Vec b = _around[_own].point;
            Vec c = _around[_own + 1].point;
            Vec d = _around[_own + 2].point;
            double first = TurnAt(a, b, c);
            double second = TurnAt(b, c, d);
            double share = (c - b).Cross(d - c) / (b - a).Cross(d - c);
            if (first * second <= 0 || Math.Abs(first + second) > Outline.WidestTurn) return new Change();
            return Math.Abs(share) < double.MaxValue ? Replacing(2, b + (b - a) * share) : new Change();
        }

        // The cost of the length of `turns`, and of all their turning.
        double Extent(Turn[] turns, int count)
        {
            double length = 0, turning = 0;
            for (int i = 1; i < count; i++) length += turns[i - 1].point.Distance(turns[i].point);
            for (int i = 2; i < count; i++)
                turning += Math.Abs(TurnAt(turns[i - 2].point, turns[i - 1].point, turns[i].point));
            return LengthCost * length + ArcCost * _radius * turning;
        }

        // How far the inner corners of `turns` fall short of the radius. It grows without bound as one gets sharp.
        double Lack(Turn[] turns, int count)
        {
            double lack = 0;
            for (int i = 1; i + 1 < count; i++)
            {
                if (turns[i].isStop) continue;
                double turn = Math.Abs(TurnAt(turns[i - 1].point, turns[i].point, turns[i + 1].point));
                double found = Max(Rounded.WidestRadius(turns, count, i, _radius, _room), 1e-6);
                lack += turn > 3 ? 1e9 : (turn + 0.3) * _radius * (_radius / found - 1);
            }
            return lack;
        }
    }
}
