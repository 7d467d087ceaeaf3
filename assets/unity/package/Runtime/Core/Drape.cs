namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// Lays a line over the ground. It is cut into short segments, and each gets the height that its whole width needs.
    /// It then hangs from the high points like a slack rope, and on steps its crests are rounded. Both only ever raise
    /// it.
    /// </summary>
    sealed class Drape
    {
        /// <summary>The longest segment, in tiles.</summary>
        const double LongestSegment = 0.2;
        /// <summary>The ribbon's edge stays this far above the ground, unless the height is less.</summary>
        const double LeastGap = 0.02;
        /// <summary>
        /// A segment that rises by more than this many climbs a tile crosses an edge, and does not follow a slope.
        /// </summary>
        const double SteepestSlope = 1.5;
        /// <summary>The tightest radius of a hollow, in tiles. On steps it spans the treads of a stair.</summary>
        const double SlopesHollow = 1;
        const double StepsHollow = 4;
        /// <summary>The radius of a crest on steps, and how far along the line that has any effect.</summary>
        const double Crest = 0.5;
        const double CrestReach = 1;
        /// <summary>
        /// An added sample that is this near to the straight line between its neighbours is left out again.
        /// </summary>
        const double Level = 1e-9;

        struct Sample
        {
            // The distance is as seen from above.
            public double distance, ground, height, uncrested;
            public bool isAdded;
        }

        readonly Band _band = new Band();
        readonly Polyline _points = new Polyline();
        readonly List<int> _supports = new List<int>();
        Sample[] _samples = new Sample[64];

        public Line Over(Ground ground, Polyline plan, ShapeSettings settings)
        {
            Subdivide(plan);
            Sample[] samples = _samples;
            int count = _points.count;
            double gap = Min(settings.height, LeastGap);
            for (int i = 0; i < count; i++)
            {
                samples[i].ground = ground.HeightAt(_points.at[i]);
                samples[i].height = samples[i].ground + settings.height;
            }
            for (int i = 0; i + 1 < count; i++)
            {
                bool isHead = samples[count - 1].distance - samples[i + 1].distance < settings.headLength;
                _band.Place(_points, i, Max(settings.halfWidth, isHead ? settings.headHalfWidth : 0));
                double from = samples[i].ground, to = samples[i + 1].ground;
                bool isEdge = Math.Abs(to - from) > SteepestSlope * ground.window.climb * _band.length;
                if (isEdge || ground.surface == Surface.Steps) to = from;
                _band.Lay(from, to);
                // Mostly the samples are high enough already.
                if (_band.IsWithin(ground, Min(samples[i].height - from, samples[i + 1].height - to) - gap)) continue;
                double lift = _band.Depth(ground) + gap;
                samples[i].height = Max(samples[i].height, from + lift);
                samples[i + 1].height = Max(samples[i + 1].height, to + lift);
            }
            if (ground.surface == Surface.Steps) RoundCrests(count);
            Hang(count, ground.surface == Surface.Steps ? StepsHollow : SlopesHollow);
            return WithoutNeedless(count);
        }

        void Subdivide(Polyline plan)
        {
            _points.count = 0;
            Add(plan.at[0], 0, false);
            double near = 0;
            for (int i = 1; i < plan.count; i++)
            {
                Vec from = plan.at[i - 1], to = plan.at[i];
                double far = near + from.Distance(to);
                // The small share keeps a whole number of segments from depending on the last bit.
                int parts = Ceiling((far - near) / LongestSegment - 1e-6);
                for (int part = 1; part < parts; part++)
                {
                    double share = (double)part / parts;
                    var point = new Vec(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
                    Add(point, near + (far - near) * share, true);
                }
                Add(to, far, false);
                near = far;
            }
        }

        void Add(Vec point, double distance, bool isAdded)
        {
            if (_points.count == _samples.Length) Array.Resize(ref _samples, 2 * _points.count);
            _samples[_points.count].distance = distance;
            _samples[_points.count].isAdded = isAdded;
            _points.Add(point);
        }

        // Takes the highest of the parabolas that have their tops on the samples.
        void RoundCrests(int count)
        {
            Sample[] samples = _samples;
            for (int i = 0; i < count; i++) samples[i].uncrested = samples[i].height;
            for (int i = 0; i < count; i++)
            {
                ref Sample own = ref samples[i];
                for (int next = i + 1; next < count; next++)
                {
                    ref Sample other = ref samples[next];
                    double apart = other.distance - own.distance;
                    double drop = apart * apart * (0.5 / Crest);
                    if (apart > CrestReach) break;
                    if (other.uncrested - drop > own.height) own.height = other.uncrested - drop;
                    if (own.uncrested - drop > other.height) other.height = own.uncrested - drop;
                }
            }
        }

        // Raises the samples until no hollow is tighter than `radius`. It is a convex hull, with parabolas for edges.
        void Hang(int count, double radius)
        {
            List<int> supports = _supports;
            supports.Clear();
            for (int i = 0; i < count; i++)
            {
                for (int top = supports.Count - 1; top > 0; top--)
                {
                    if (_samples[supports[top]].height >= Rope(supports[top - 1], i, supports[top], radius)) break;
                    supports.RemoveAt(top);
                }
                supports.Add(i);
            }
            for (int top = 1; top < supports.Count; top++)
                for (int i = supports[top - 1] + 1; i < supports[top]; i++)
                    _samples[i].height = Max(_samples[i].height, Rope(supports[top - 1], supports[top], i, radius));
        }

        double Rope(int first, int last, int index, double radius)
        {
            double behind = _samples[index].distance - _samples[first].distance;
            double ahead = _samples[last].distance - _samples[index].distance;
            double share = behind / Max(behind + ahead, Tiny);
            return _samples[first].height
                + (_samples[last].height - _samples[first].height) * share - behind * ahead / (2 * radius);
        }

        Line WithoutNeedless(int count)
        {
            var line = new Line(count);
            for (int i = 0, last = 0; i < count; i++)
            {
                bool isNeedless = _samples[i].isAdded
                    && Math.Abs(Rope(last, i + 1, i, double.PositiveInfinity) - _samples[i].height) <= Level;
                if (isNeedless) continue;
                line.Add(_points.at[i].x, _points.at[i].y, _samples[i].height);
                last = i;
            }
            return line;
        }
    }
}
