namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>Chooses which points of a path the curve passes through.</summary>
    sealed class Thinner
    {
        /// <summary>A shortcut keeps this much more than the clearance, which leaves the curve room to bend.</summary>
        const double BendRoom = 0.05;
        /// <summary>
        /// A shortcut is also priced this far to either side, which leaves the curve room to bend beside dearer ground.
        /// </summary>
        const double CostRoom = 0.25;
        /// <summary>Beside it, the ground may cost this much more on the whole.</summary>
        const double SideSlack = 1.02;

        readonly List<Step> _steps;
        readonly Walls _walls;
        readonly Window.Field _costs;
        readonly double _clearance;
        // What the path has cost up to each step.
        readonly double[] _spent;

        struct Place
        {
            public Vec point;
            public double spent;
        }

        public Thinner(List<Step> steps, Walls walls, double clearance)
        {
            _steps = steps;
            _walls = walls;
            _costs = walls.window.costs;
            _clearance = clearance;
            _spent = new double[steps.Count];
            for (int i = 1; i < steps.Count && _costs.Exists; i++)
                _spent[i] = _spent[i - 1] + _costs.Along(steps[i - 1].point, steps[i].point);
        }

        /// <summary>What the whole path costs.</summary>
        public double Cost => _spent[_spent.Length - 1];

        /// <summary>
        /// The waypoints, with the ends and the path's stops as stops. They start at `from`, if there is one.
        /// </summary>
        public List<Step> Thin(Thinning thinning, Vec? from)
        {
            var kept = new List<Place>();
            int anchor = 0;
            if (from.HasValue)
            {
                // A line from between cells heads for one that it can see, rather than for the first.
                var start = new Place { point = from.Value };
                if (_costs.Exists) start.spent = -_costs.Along(from.Value, _steps[0].point);
                int last = NextStop(0);
                if (thinning == Thinning.Cells) last = Math.Min(last, 1);
                else if (thinning == Thinning.Turns) last = NextTurn(0, last);
                anchor = FurthestInSight(start, 0, last, BendRoom / 10);
                kept.Add(start);
            }
            kept.Add(PlaceOf(anchor));
            while (anchor + 1 < _steps.Count)
            {
                int last = NextStop(anchor + 1), keptBeforeLeg = kept.Count;
                while (anchor < last)
                {
                    if (thinning == Thinning.Cells) anchor++;
                    else if (thinning == Thinning.Turns) anchor = NextTurn(anchor, last);
                    else anchor = FurthestInSight(PlaceOf(anchor), NextTurn(anchor, last), last, BendRoom);
                    // Sight can be lost and regained along a path, which leaves the odd needless waypoint.
                    while (thinning == Thinning.Taut && kept.Count > keptBeforeLeg
                        && Sees(kept[kept.Count - 2], PlaceOf(anchor), BendRoom))
                        kept.RemoveAt(kept.Count - 1);
                    kept.Add(PlaceOf(anchor));
                }
            }
            return WithStops(Outline.Merged(kept.ConvertAll(place => new Step(place.point))));
        }

        List<Step> WithStops(List<Step> outline)
        {
            int via = NextStop(0);
            for (int i = 0; i < outline.Count; i++)
                for (; via < _steps.Count && _steps[via].point.DistanceSquared(outline[i].point) < 1e-12;
                    via = NextStop(via + 1))
                    Steps.MakeStop(outline, i);
            return outline;
        }

        Place PlaceOf(int index) => new Place { point = _steps[index].point, spent = _spent[index] };

        int NextStop(int index)
        {
            while (index < _steps.Count && !_steps[index].isStop) index++;
            return index;
        }

        int NextTurn(int first, int last)
        {
            for (int i = first + 1; i < last; i++)
                if (!IsSamePoint(_steps[i + 1].point - _steps[i].point, _steps[first + 1].point - _steps[first].point))
                    return i;
            return last;
        }

        // A far index up to `last` that is in sight, given that `seen` is. The stride doubles and then halves, which
        // keeps the cost near linear on long paths.
        int FurthestInSight(Place from, int seen, int last, double room)
        {
            bool isGrowing = true;
            for (int stride = 1; stride > 0 && seen < last; stride = isGrowing ? stride * 2 : stride / 2)
            {
                int next = Math.Min(seen + stride, last);
                if (Sees(from, PlaceOf(next), room)) seen = next; else isGrowing = false;
            }
            return seen;
        }

        bool Sees(Place from, Place to, double room)
        {
            if (!_walls.IsClear(from.point, to.point, _clearance + room)) return false;
            if (!_costs.Exists) return true;
            double allowed = (to.spent - from.spent) * (1 + 1e-9);
            Vec aside = (to.point - from.point).Unit.Perp * CostRoom;
            return _costs.Along(from.point, to.point) <= allowed
                && (_costs.Along(from.point + aside, to.point + aside)
                    + _costs.Along(from.point - aside, to.point - aside)) / 2 <= allowed * SideSlack;
        }
    }
}
