namespace Wayline
{
    using System;
    using UnityEngine;

    /// <summary>
    /// The shape and the look of a guide line, as Wayline exports them. Each field is the scene key of the same name, and
    /// lengths are in tiles. Every line that uses this asset follows a change to it.
    /// </summary>
    public sealed class GuideLineSettings : ScriptableObject
    {
        public enum Anchor { Fraction, Start, Agent, Goal }
        public enum GradientMode { Blend, Fixed, Perceptual }
        public enum Draw { Clean, Strip }
        public enum Caps { Round, Butt, Arrow }
        public enum Align { Camera, Ground }
        public enum Blend { Normal, Additive }
        public enum Pattern { Solid, Dashes, Dots, Chevrons }
        public enum Theme { Dark, Light }
        public enum TextureMode { Stretch, Tile, Spread, Segment }

        /// <summary>A value at a fraction of the line, or some tiles after its start, ahead of the character or before its goal.</summary>
        [Serializable]
        public struct Key
        {
            public Anchor anchor;
            public float amount;
            public float value;
            [Tooltip("For the width. Without slopes, a key heads straight for its neighbours.")]
            public bool hasSlopes;
            public float slopeIn, slopeOut;
        }

        [Serializable]
        public struct ColorKey
        {
            public Anchor anchor;
            public float amount;
            [ColorUsage(false)] public Color color;
        }

        // An arrowhead, in widths of the line where it starts; and how far to each side draping looks at most, in tiles.
        const double ArrowLength = 1.9, ArrowWidth = 2.2, MostHalfWidth = 8;

        [Header("Shape")]
        public Core.Shape shape;
        public Core.Thinning waypoints = Core.Thinning.Taut;
        [Range(0f, 1f), Tooltip("0 is uniform, 0.5 centripetal and 1 chordal.")]
        public float alpha = 0.5f;
        [Range(0.1f, 32f), Tooltip("The radius of a rounded turn, where there is room.")]
        public float radius = 1.5f;
        [Range(0f, 4f), Tooltip("The distance from walls that the line prefers.")]
        public float margin;
        [Range(0f, 4f), Tooltip("The least distance from the line's centre to a wall.")]
        public float clearance = 0.25f;
        public bool avoidWalls = true;
        [Range(2, 64), Tooltip("Points on each piece of the curve, both ends counted.")]
        public int smooth = 16;
        [Range(0f, 10f)] public float height = 0.2f;
        public bool drape = true;
        public Core.Surface ground;
        [Min(0f)] public float climb = 0.5f;

        [Header("Look")]
        [Range(0f, 16f)] public float width = 0.4f;
        [Tooltip("Each list of keys is in order along the line, and has at most 32.")]
        public Key[] widthCurve = { };
        public ColorKey[] colors = { };
        public Key[] opacity = { };
        public GradientMode gradientMode;
        [Tooltip("Fit the keys to what is left of the line. Otherwise they stay put.")]
        public bool refit;
        [Min(0f), Tooltip("Show only this far ahead. 0 shows all of the line.")]
        public float reach;
        public Draw draw;
        public Caps caps;
        public Align align;
        public Blend blend;
        public Pattern pattern;
        [Min(0.01f)] public float period = 1f;
        [Range(-20f, 20f)] public float flow;
        [Range(0f, 1f)] public float glow = 0.35f;
        [Tooltip("The floor that the glow must suit.")]
        public Theme theme;
        [Range(0f, 1f)] public float showHidden;
        [Range(0f, 1f)] public float outline;
        [ColorUsage(false)] public Color outlineColor = Color.white;
        [Tooltip("It multiplies the colours, with x towards the goal. Import it with Read/Write on.")]
        public Texture2D texture;
        public TextureMode textureMode;
        public Material material;
        [Tooltip("It draws the parts that lie behind something, for Show Hidden.")]
        public Material hiddenMaterial;

        [Header("Level")]
        public Placement placement = new Placement { across = Vector3.right, up = Vector3.up, down = Vector3.back };
        /// <summary>The value of the width curve under the arrowhead, for draping.</summary>
        [HideInInspector] public float headFactor = 1f;
        /// <summary>The line that was tuned, as x, height and y in tiles. The editor shows it.</summary>
        [HideInInspector] public Vector3[] tunedLine = { };

        /// <summary>It grows with each change.</summary>
        public int Version { get; private set; }

        /// <summary>Call this after changing a field from a script.</summary>
        public void MarkChanged() { Version++; }

        void OnEnable() { MarkChanged(); }

        void OnValidate() { MarkChanged(); }

        internal Core.ShapeSettings ToShapeSettings()
        {
            double underHead = caps == Caps.Arrow && draw == Draw.Clean ? width * headFactor : 0;
            return new Core.ShapeSettings
            {
                ground = ground, waypoints = waypoints, climb = Exact(climb), shape = shape, alpha = Exact(alpha),
                radius = Exact(radius), margin = Exact(margin), smooth = smooth, height = Exact(height), drape = drape,
                clearance = Exact(clearance), avoidWalls = avoidWalls,
                halfWidth = Math.Min(StyleTable.GreatestWidth(this) / 2, MostHalfWidth),
                headLength = ArrowLength * underHead, headHalfWidth = Math.Min(ArrowWidth * underHead / 2, MostHalfWidth),
            };
        }

        // The number as it was typed. As a float 0.3 is a little more, which would close a gap that it just fits.
        static double Exact(float number) { return (double)(decimal)number; }
    }
}
