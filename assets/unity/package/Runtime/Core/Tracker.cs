namespace Wayline.Core
{
    using System;

    /// <summary>Eats a line up to a character that does not stand on it. It allocates nothing.</summary>
    public sealed class Tracker
    {
        /// <summary>From further than this the line is no guide any more, in tiles.</summary>
        public const double StrayDistance = 1.5;
        /// <summary>A character that has less than this left has arrived, in tiles.</summary>
        public const double Arrival = 0.3;

        /// <summary>Whether the last Follow found the character off the line.</summary>
        public bool Strayed { get; private set; }

        /// <summary>
        /// How much of the line is eaten with the character at x, y. It is never less than `eaten`, and it is the whole
        /// length on arrival. Only the stretch just ahead counts: the nearest point of all would jump across a U-turn.
        /// </summary>
        public double Follow(Line line, Terrain terrain, double eaten, double x, double y)
        {
            if (line.Count < 2) return eaten;
            int i = line.SegmentAt(eaten);
            double best = eaten, nearest = Gap(line, i, eaten, x, y), horizon = eaten + 1.5 * nearest;
            for (; i + 1 < line.Count && line.distance[i] < horizon; i++)
            {
                double dx = line.x[i + 1] - line.x[i], dy = line.y[i + 1] - line.y[i];
                double fraction = ((x - line.x[i]) * dx + (y - line.y[i]) * dy) / Math.Max(dx * dx + dy * dy, 1e-20);
                double along = line.distance[i] + Math.Min(Math.Max(fraction, 0), 1) * (line.distance[i + 1] - line.distance[i]);
                along = Math.Min(Math.Max(along, eaten), horizon);
                double gap = Gap(line, i, along, x, y);
                if (gap < nearest)
                {
                    nearest = gap;
                    best = along;
                }
            }
            Strayed = nearest > StrayDistance;
            return line.Length - best < Arrival ? line.Length : best;
        }

        static double Gap(Line line, int i, double along, double x, double y)
        {
            double fraction = (along - line.distance[i]) / Math.Max(line.distance[i + 1] - line.distance[i], 1e-20);
            double dx = line.x[i] + (line.x[i + 1] - line.x[i]) * fraction - x;
            double dy = line.y[i] + (line.y[i + 1] - line.y[i]) * fraction - y;
            return Math.Sqrt(dx * dx + dy * dy);
        }
    }
}
