namespace Wayline.Core
{
    public enum Surface { Slopes, Steps }
    public enum Thinning { Cells, Turns, Taut }
    public enum Shape { Spline, Rounded, Flowing }

    /// <summary>The scene keys that shape a line, each under its own name. Lengths are in tiles.</summary>
    public sealed class ShapeSettings
    {
        public Surface ground = Surface.Slopes;
        public Thinning waypoints = Thinning.Taut;
        public double climb = 0.5;
        public Shape shape = Shape.Spline;
        public double alpha = 0.5;
        public double radius = 1.5;
        public double margin = 0;
        public int smooth = 16;
        public double height = 0.2;
        public bool drape = true;
        public double clearance = 0.25;
        public bool avoidWalls = true;

        /// <summary>
        /// Half of the ribbon's greatest width: how far to each side draping keeps it above the ground.
        /// </summary>
        public double halfWidth = 0.2;
        /// <summary>The length of its arrowhead, or zero, and half of that one's width.</summary>
        public double headLength = 0, headHalfWidth = 0;

        /// <summary>A copy, with each value in the range that Wayline allows.</summary>
        internal ShapeSettings WithinRanges()
        {
            var copy = (ShapeSettings)MemberwiseClone();
            copy.alpha = Maths.Clamp(alpha, 0, 1);
            copy.radius = Maths.Clamp(radius, 0.1, 32);
            copy.margin = Maths.Clamp(margin, 0, 4);
            copy.smooth = (int)Maths.Clamp(smooth, 2, 64);
            copy.clearance = Maths.Clamp(clearance, 0, 4);
            copy.halfWidth = Maths.Clamp(halfWidth, 0, 8);
            copy.headHalfWidth = Maths.Clamp(headHalfWidth, 0, 8);
            return copy;
        }
    }
}
