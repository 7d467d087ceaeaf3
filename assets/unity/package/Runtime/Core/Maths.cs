namespace Wayline.Core
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// A point or a direction in the plane. Its sums are done in Wayline's order, so that they round alike.
    /// </summary>
    struct Vec
    {
        public double x, y;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Vec(double x, double y) { this.x = x; this.y = y; }

        public static Vec FromAngle(double angle) => new Vec(Math.Cos(angle), Math.Sin(angle));
        public static Vec operator +(Vec a, Vec b) { a.x += b.x; a.y += b.y; return a; }
        public static Vec operator -(Vec a, Vec b) { a.x -= b.x; a.y -= b.y; return a; }
        public static Vec operator -(Vec a) => new Vec(-a.x, -a.y);
        public static Vec operator *(Vec a, double scale) { a.x *= scale; a.y *= scale; return a; }

        public double Length => Math.Sqrt(x * x + y * y);
        /// <summary>A quarter turn on, from +x towards +y.</summary>
        public Vec Perp => new Vec(-y, x);
        /// <summary>The same direction with a length of 1, or zero if it has none.</summary>
        public Vec Unit => IsZero ? this : this * (1 / Length);
        public bool IsZero => x * x + y * y == 0;

        public bool Is(Vec other) => x == other.x && y == other.y;
        public double Dot(Vec other) => x * other.x + y * other.y;
        public double Cross(Vec other) => x * other.y - y * other.x;
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double DistanceSquared(Vec other) => (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Distance(Vec other) => Math.Sqrt(DistanceSquared(other));
        /// <summary>`other`, turned by the angle of this direction.</summary>
        public Vec Rotate(Vec other) => new Vec(x * other.x - y * other.y, y * other.x + x * other.y);
    }

    static class Maths
    {
        /// <summary>Points nearer to each other than this are one.</summary>
        const double SamePoint = 1e-9;
        /// <summary>A divisor in place of zero.</summary>
        public const double Tiny = 1e-300;

        // Mono does not inline those of System.Math.
        public static double Min(double a, double b) => a < b ? a : b;
        public static double Max(double a, double b) => a > b ? a : b;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Clamp(double value, double least, double most) =>
            value > most ? most : value > least ? value : least;

        public static int Floor(double value) => (int)Math.Floor(value);
        public static int Ceiling(double value) => (int)Math.Ceiling(value);

        /// <summary>The row or column that holds a coordinate.</summary>
        public static int CellAt(double value) => Floor(value + 0.5);

        /// <summary>1 or -1. Zero has a sign too.</summary>
        public static double Sign(double value) => value < 0 || value == 0 && 1 / value < 0 ? -1 : 1;

        public static bool IsSamePoint(Vec a, Vec b) => a.DistanceSquared(b) < SamePoint * SamePoint;

        /// <summary>How far along a-b, from 0 to 1, the point nearest to `point` is.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double NearestFraction(Vec point, Vec a, Vec b)
        {
            double dx = b.x - a.x, dy = b.y - a.y;
            return Clamp(((point.x - a.x) * dx + (point.y - a.y) * dy) / Max(dx * dx + dy * dy, Tiny), 0, 1);
        }

        public static double DistanceToSegment(Vec point, Vec a, Vec b)
        {
            double fraction = NearestFraction(point, a, b);
            double dx = point.x - (a.x + (b.x - a.x) * fraction);
            double dy = point.y - (a.y + (b.y - a.y) * fraction);
            return Math.Sqrt(dx * dx + dy * dy);
        }

        /// <summary>
        /// The angle by which a line through three points turns at the second, positive from +x towards +y.
        /// </summary>
        public static double TurnAt(Vec before, Vec corner, Vec after)
        {
            double inX = corner.x - before.x;
            double inY = corner.y - before.y;
            double outX = after.x - corner.x;
            double outY = after.y - corner.y;
            return Math.Atan2(inX * outY - inY * outX, inX * outX + inY * outY);
        }
    }
}
