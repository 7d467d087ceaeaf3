namespace Wayline.Core
{
    using static Maths;

    /// <summary>The walls, how far from them a line stays, and what it may cost.</summary>
    sealed class Room
    {
        /// <summary>
        /// Kept beyond the clearance, so that rounding in another program cannot find the line too near.
        /// </summary>
        public const double Spare = 1e-7;
        /// <summary>
        /// A piece may cost more by the slack of this much more length, in tiles, so that a short enough one always
        /// passes.
        /// </summary>
        const double FreeLength = 0.25;

        public Walls walls;
        /// <summary>The distance that it must keep, and the one that it prefers.</summary>
        public double clearance, margin;
        /// <summary>The costs that it answers to, or null.</summary>
        public Window.Field costs;
        /// <summary>The share by which a part may cost more than what it replaces.</summary>
        public double slack;
        /// <summary>Whether that is for each tile, so that a part may be any amount longer.</summary>
        public bool mayLengthen;

        /// <summary>Whether the margin asks for anything that the clearance does not.</summary>
        public bool HasMargin => margin > clearance;

        public Room Copy() => (Room)MemberwiseClone();

        /// <summary>The same, with `more` clearance.</summary>
        public Room Widened(double more)
        {
            Room wider = Copy();
            wider.clearance += more;
            return wider;
        }

        /// <summary>
        /// Whether `line` keeps the clearance. A line from mid-walk may start inside it, so where `replaced` does not
        /// keep it, most of that one's distance will do.
        /// </summary>
        public bool Allows(Polyline line, Polyline replaced)
        {
            double needed = clearance + Spare, found = walls.Clearance(line, needed);
            if (found >= needed) return true;
            double before = walls.Clearance(replaced, needed);
            return before < needed && found >= before * 0.9;
        }

        /// <summary>Whether `line` is cheap enough to stand for `replaced`.</summary>
        public bool Affords(Polyline line, Polyline replaced)
        {
            double oldLength = costs == null ? 0 : replaced.Length;
            return oldLength == 0 || costs.Along(line) <= Budget(line.Length, costs.Along(replaced), oldLength, 1);
        }

        /// <summary>What a part of `length` may cost in place of an old one, with this share of the slack.</summary>
        public double Budget(double length, double oldCost, double oldLength, double shareOfSlack)
        {
            double paidLength = mayLengthen ? Max(oldLength, length) : oldLength;
            return oldCost / oldLength * (paidLength + slack * shareOfSlack * (paidLength + FreeLength));
        }
    }
}
