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
        /// <summary>Among costs there are many more corners, and one more pass gains little.</summary>
        const int PassesAmongCosts = 2;
        /// <summary>What a tile of length costs, where a tile of arc that a turn lacks costs 1.</summary>
        const double LengthCost = 0.1;
        /// <summary>
        /// What a tile of arc costs. Without it, the line would swing far out to widen one turn a little.
        /// </summary>
        const double ArcCost = 2.5;
        /// <summary>A corner moves many times, so each move has only this share of the slack in cost.</summary>
        const double MoveSlack = 0.1;
        /// <summary>Of changes that cost within this of each other the first wins, whatever the rounding.</summary>
        const double Tie = 1e-9;

        readonly double _radius;
        readonly bool _shortens;
        readonly Room _room;
        readonly Polyline _new = new Polyline();
        // The corner that is tried, with up to two before it and three after. Then the same with a change, and with the
        // best change so far.
        readonly Turn[] _around = new Turn[6], _changed = new Turn[6], _best = new Turn[6];
        int _own, _count, _bestCount;
        // How many corners the best change replaces, which is none until one is found, and what it costs.
        int _replaced;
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
            int count = turns.Length, passes = _room.costs == null ? Passes : PassesAmongCosts;
            foreach (double step in Steps)
            {
                for (int i = 0; i < count; i++) turns[i].isSettled = false;
                for (int pass = 0; pass < passes; pass++) count = Pass(turns, count, step);
            }
            var moved = new List<Step>(count);
            for (int i = 0; i < count; i++) moved.Add(new Step(turns[i].point, 0, turns[i].isStop));
            return moved;
        }

        // Tries each corner that is not settled once, and tells how many are left.
        int Pass(Turn[] turns, int count, double step)
        {
            int done = 0;
            bool followsChange = false;
            for (int i = 0; i < count;)
            {
                _replaced = 0;
                if (!turns[i].isStop && (followsChange || !turns[i].isSettled))
                {
                    _own = Math.Min(done, 2);
                    _count = _own + Math.Min(count - i, 4);
                    Array.Copy(turns, done - _own, _around, 0, _own);
                    Array.Copy(turns, i, _around, _own, _count - _own);
                    FindBestChange(step);
                    // Even with no change, what was measured is kept.
                    Turn[] result = _replaced == 0 ? _around : _best;
                    int rest = _count - _own - _replaced, added = _replaced == 0 ? 0 : _bestCount - _own - rest;
                    Array.Copy(result, 0, turns, done - _own, _own + added);
                    Array.Copy(result, _own + added, turns, i + _replaced, rest);
                    if (_replaced > 0) turns[done - 1].isSettled = turns[done + added - 1].isSettled = false;
                    done += added;
                    i += _replaced;
                }
                if (_replaced == 0)
                {
                    if (done < i) turns[done] = turns[i];
                    turns[done++].isSettled = !followsChange;
                    i++;
                }
                followsChange = _replaced > 0;
            }
            return done;
        }

        void FindBestChange(double step)
        {
            bool canMerge = FindMerged(out Vec merged);
            // A margin traces each turn with several corners, which one arc replaces.
            if (canMerge && _room.HasMargin && Fits(merged, 2))
            {
                LeaveOut();
                Put(merged, _count - 1);
                Choose(2, _count - 1);
                return;
            }
            double lack = Lack(_around, _count, true);
            bool mayMove = _shortens || lack > 0;
            if (!mayMove && !canMerge) return;
            _least = lack + Extent(_around, _count) - 1e-3;
            if (mayMove && !_around[_own].isNeeded) TryWithout();
            if (canMerge && !_room.HasMargin)
            {
                LeaveOut();
                TryAt(merged.x, merged.y, 2);
            }
            // A step that is longer than the radius and both legs would only tangle the line.
            if (!mayMove || step > Max(_radius, Max(_around[_own - 1].length, _around[_own].length))) return;
            Array.Copy(_around, _changed, _count);
            Vec point = _around[_own].point;
            Vec arriving = (point - _around[_own - 1].point) * (1 / _around[_own - 1].length);
            Vec leaving = (_around[_own + 1].point - point) * (1 / _around[_own].length);
            Vec outwards = (arriving - leaving).Unit;
            TryAt(point.x + outwards.x * step, point.y + outwards.y * step, 1);
            TryAt(point.x + arriving.x * step, point.y + arriving.y * step, 1);
            TryAt(point.x - leaving.x * step, point.y - leaving.y * step, 1);
            TryAt(point.x - arriving.x * step, point.y - arriving.y * step, 1);
            TryAt(point.x + leaving.x * step, point.y + leaving.y * step, 1);
        }

        // Starts a change with one corner fewer.
        void LeaveOut()
        {
            Array.Copy(_around, _changed, _own);
            Array.Copy(_around, _own + 1, _changed, _own, _count - _own - 1);
        }

        void Put(Vec point, int count)
        {
            _changed[_own].point = point;
            Measure(_own + 1, count);
        }

        // Measures the changed corners, from the one before the change up to `last`.
        void Measure(int last, int count)
        {
            for (int i = _own - 1; i <= last; i++) Rounded.Measure(_changed, count, i);
        }

        void TryWithout()
        {
            ref Turn before = ref _around[_own - 1];
            ref Turn own = ref _around[_own];
            Vec after = _around[_own + 1].point;
            double nearer = Min(before.distance, own.distance);
            // One leg that replaces two must not give up the margin of either.
            own.isNeeded = !IsClear(before.point, after, _room.HasMargin ? Max(before.distance, own.distance) : nearer)
                || _room.costs != null && !Affords(_new.Start(before.point).Add(after), 1);
            if (own.isNeeded) return;
            LeaveOut();
            Measure(_own, _count - 1);
            if (!Beats(Extent(_changed, _count - 1), 1, _count - 1)) return;
            _best[_own - 1].distance = nearer;
            _best[_own - 1].radiusInWalls = _best[_own].radiusInWalls = 0;
        }

        // One corner in place of one or two.
        void TryAt(double x, double y, int replaced)
        {
            int count = _count + 1 - replaced;
            var point = new Vec(x, y);
            if (_room.walls.IsWallAt(x, y)) return;
            Put(point, count);
            double extent = Extent(_changed, count);
            // The walls take longest, so what needs none comes first.
            if (extent < _least && extent + Lack(_changed, count, false) < _least && Fits(point, replaced))
                Beats(extent, replaced, count);
        }

        // Chooses the change if it is the best so far.
        bool Beats(double extent, int replaced, int count)
        {
            double cost = extent + Lack(_changed, count, true);
            if (!(cost < _least)) return false;
            _least = cost - Tie;
            Choose(replaced, count);
            return true;
        }

        void Choose(int replaced, int count)
        {
            Array.Copy(_changed, _best, count);
            _replaced = replaced;
            _bestCount = count;
        }

        bool Fits(Vec point, int replaced)
        {
            Vec before = _around[_own - 1].point, after = _around[_own + replaced].point;
            return IsClear(before, point, _around[_own - 1].distance)
                && IsClear(point, after, _around[_own + replaced - 1].distance)
                && (_room.costs == null || Affords(_new.Start(before).Add(point).Add(after), replaced));
        }

        bool Affords(Polyline legs, int replaced)
        {
            double cost = 0, length = 0;
            for (int i = _own - 1; i < _own + replaced; i++)
            {
                if (_around[i].cost == 0) _around[i].cost = _room.costs.Along(_around[i].point, _around[i + 1].point);
                cost += _around[i].cost;
                length += _around[i].length;
            }
            return _room.costs.Along(legs) <= _room.Budget(legs.Length, cost, length, MoveSlack);
        }

        bool IsClear(Vec from, Vec to, double distance) =>
            from.DistanceSquared(to) > 0.01
                && _room.walls.IsClear(from, to, Max(distance - 1e-9, _room.clearance + 2 * Room.Spare));

        // One corner for this one and the next, where their outer legs meet, if they turn the same way.
        bool FindMerged(out Vec merged)
        {
            merged = _around[_own].point;
            if (_own + 2 >= _count || _around[_own + 1].isStop) return false;
            double first = _around[_own].angle, second = _around[_own + 1].angle;
            if (first * second <= 0 || Math.Abs(first + second) > Outline.WidestTurn) return false;
            Vec arriving = merged - _around[_own - 1].point;
            Vec leaving = _around[_own + 2].point - _around[_own + 1].point;
            double share = (_around[_own + 1].point - merged).Cross(leaving) / arriving.Cross(leaving);
            merged += arriving * share;
            return Math.Abs(share) < double.MaxValue;
        }

        // The cost of the length of `turns`, and of all their turning. A corner fewer is worth a little length.
        double Extent(Turn[] turns, int count)
        {
            double length = turns[0].length - (_count - count) * 0.5, turning = 0;
            for (int i = 1; i + 1 < count; i++)
            {
                length += turns[i].length;
                turning += Math.Abs(turns[i].angle);
            }
            return LengthCost * length + ArcCost * _radius * turning;
        }

        // How far the inner corners of `turns` fall short of the radius. It grows without bound as one gets sharp.
        double Lack(Turn[] turns, int count, bool heedsWalls)
        {
            double lack = 0;
            for (int i = 1; i + 1 < count; i++)
            {
                if (turns[i].isStop) continue;
                double turn = Math.Abs(turns[i].angle), found = Rounded.RadiusOnLegs(turns, count, i, _radius);
                if (heedsWalls) found = Min(found, Rounded.RadiusInWalls(turns, i, _radius, _room));
                if (turn > 3) lack += 1e9;
                else if (found < _radius) lack += (turn + 0.3) * _radius * (_radius / Max(found, 1e-6) - 1);
            }
            return lack;
        }
    }
}
