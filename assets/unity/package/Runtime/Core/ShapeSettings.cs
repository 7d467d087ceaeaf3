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

        /// <summary>Half of the ribbon's greatest width: how far to each side draping keeps it above the ground.</summary>
        public double halfWidth = 0.2;
        /// <summary>The length of its arrowhead, or zero, and half of that one's width.</summary>
        public double headLength = 0, headHalfWidth = 0;
    }
}
