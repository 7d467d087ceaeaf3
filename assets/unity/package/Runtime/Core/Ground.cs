namespace Wayline.Core
{
    using System;
    using System.Runtime.CompilerServices;
    using static Maths;

    /// <summary>
    /// The surface that the heights of the cells give. Slopes are bilinear between their centres. A cliff takes no part
    /// in that, so it stays upright. Each quarter of a cell is thus one bilinear patch.
    /// </summary>
    sealed class Ground
    {
        public readonly Window window;
        public Surface surface;

        // The patches that were last asked for, by the low bits of their places.
        readonly Patch[] _patches = new Patch[256];

        public Ground(Window window) { this.window = window; }

        public void Reset(Surface kind)
        {
            surface = kind;
            Array.Clear(_patches, 0, _patches.Length);
        }

        public double HeightAt(Vec point)
        {
            int x = CellAt(point.x), y = CellAt(point.y);
            return Quarter(2 * x - (point.x < x ? 1 : 0), 2 * y - (point.y < y ? 1 : 0)).HeightAt(point.x, point.y);
        }

        /// <summary>The quarter of a cell that starts at half of these coordinates.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ref Patch Quarter(int x, int y)
        {
            ref Patch patch = ref _patches[(y & 15) << 4 | x & 15];
            if (!patch.isKnown || patch.quarterX != x || patch.quarterY != y) Make(ref patch, x, y);
            return ref patch;
        }

        void Make(ref Patch patch, int quarterX, int quarterY)
        {
            int x = (quarterX + 1) >> 1, y = (quarterY + 1) >> 1;
            double own = window.heights.At(x, y);
            patch.isKnown = true;
            patch.quarterX = quarterX;
            patch.quarterY = quarterY;
            patch.x = x;
            patch.y = y;
            patch.centre = patch.alongX = patch.alongY = patch.corner = own;
            patch.slopeX = patch.slopeY = patch.twist = 0;
            if (surface == Surface.Steps) return;
            int nextX = x + 1 - 2 * (quarterX & 1), nextY = y + 1 - 2 * (quarterY & 1);
            double besideX = window.heights.At(nextX, y);
            double besideY = window.heights.At(x, nextY);
            double opposite = window.heights.At(nextX, nextY);
            bool joinsX = Joins(own, besideX), joinsY = Joins(own, besideY);
            // The corner is the mean of those of its four cells that can be walked to around it.
            bool hasOpposite = joinsX && Joins(besideX, opposite) || joinsY && Joins(besideY, opposite);
            double rise = 0, count = 1;
            if (joinsX || hasOpposite && Joins(besideX, opposite)) { rise += besideX - own; count++; }
            if (joinsY || hasOpposite && Joins(besideY, opposite)) { rise += besideY - own; count++; }
            if (hasOpposite) { rise += opposite - own; count++; }
            double riseX = joinsX ? besideX - own : 0, riseY = joinsY ? besideY - own : 0;
            patch.alongX += riseX / 2;
            patch.alongY += riseY / 2;
            patch.corner += rise / count;
            patch.slopeX = riseX * (nextX - x);
            patch.slopeY = riseY * (nextY - y);
            patch.twist = (4 * rise / count - 2 * (riseX + riseY)) * ((nextX - x) * (nextY - y));
        }

        bool Joins(double one, double other) => Math.Abs(one - other) <= window.climb;

        public struct Patch
        {
            public bool isKnown;
            public int quarterX, quarterY;
            /// <summary>Its cell's centre.</summary>
            public double x, y;
            /// <summary>
            /// Its heights there, at the middles of the edges that x and y lead to, and at the corner.
            /// </summary>
            public double centre, alongX, alongY, corner;
            /// <summary>Its slopes at the centre, and how each grows along the other axis.</summary>
            public double slopeX, slopeY, twist;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public double HeightAt(double atX, double atY)
            {
                double shareX = 2 * Math.Abs(atX - x);
                double near = centre + (alongX - centre) * shareX;
                double far = alongY + (corner - alongY) * shareX;
                return near + (far - near) * (2 * Math.Abs(atY - y));
            }
        }
    }
}
