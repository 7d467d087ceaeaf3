namespace Wayline.Core
{
    using System;
    using static Maths;

    /// <summary>Eats a line up to a character that does not stand on it. It allocates nothing.</summary>
    public sealed class Tracker
    {
        /// <summary>From further than this the line is no guide any more, in tiles.</summary>
        public const double StrayDistance = 1.5;
        /// <summary>A character that has less than this left has arrived, in tiles.</summary>
        public const double Arrival = 0.3;
        /// <summary>
        /// Sight stops this short of the line, in tiles, so that one which touches a wall can be seen.
        /// </summary>
        const double SightShort = 1e-3;
        /// <summary>Nothing further away than this is in sight, in tiles, which bounds the work.</summary>
        const double FurthestSight = 256;

        readonly Crossings _crossings = new Crossings();

        /// <summary>Whether the last Follow found the character off the line.</summary>
        public bool Strayed { get; private set; }

        /// <summary>
        /// How much of the line is eaten with the character at x, y. It is never less than `eaten`, and it is the whole
        /// length on arrival. Only the stretch just ahead counts, and only while it is in sight: the nearest point of
        /// all would jump across a U-turn.
        /// </summary>
        public double Follow(Line line, Terrain terrain, double eaten, double x, double y)
        {
            if (line.Count == 0) return eaten;
            var position = new Vec(x, y);
            int i = line.SegmentAt(eaten), next = Math.Min(i + 1, line.Count - 1);
            double share = Clamp((eaten - line.distance[i]) / Max(line.distance[next] - line.distance[i], Tiny), 0, 1);
            Vec from = PointOf(line, i) * (1 - share) + PointOf(line, next) * share;
            Vec nearest = from;
            // What is left of the stretch that counts, as seen from above.
            double gap = position.Distance(from);
            double ahead = 1.5 * gap;
            double passed = eaten;
            double best = eaten;
            for (i++; i < line.Count && ahead > 0; i++)
            {
                Vec to = PointOf(line, i);
                double length = from.Distance(to);
                share = Min(NearestFraction(position, from, to), ahead / Max(length, Tiny));
                Vec point = from + (to - from) * share;
                if (position.Distance(point) < gap && Sees(terrain, line.climb, position, point))
                {
                    nearest = point;
                    gap = position.Distance(point);
                    best = passed + (line.distance[i] - passed) * share;
                }
                from = to;
                passed = line.distance[i];
                ahead -= length;
            }
            Strayed = !(gap <= StrayDistance) || !Sees(terrain, line.climb, position, nearest);
            return line.Length - best < Arrival ? line.Length : best;
        }

        static Vec PointOf(Line line, int index) => new Vec(line.x[index], line.y[index]);

        // The game is asked afresh, since its walls may have changed.
        bool Sees(Terrain terrain, double climb, Vec from, Vec to)
        {
            if (terrain.isWall == null) return true;
            double distance = from.Distance(to);
            if (distance > FurthestSight) return false;
            to = distance > SightShort ? to + (from - to) * (SightShort / distance) : from;
            double lastHeight = double.NaN;
            Crossings cell = _crossings;
            for (cell.Start(from.x, from.y, to.x, to.y); cell.Next();)
            {
                double height = terrain.height == null ? 0 : terrain.height(cell.x, cell.y);
                if (terrain.isWall(cell.x, cell.y) || Math.Abs(height - lastHeight) > climb) return false;
                lastHeight = height;
            }
            return true;
        }
    }
}
