namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;

    /// <summary>A place in tiles. x is right, y is down, and the centres of cells are on whole numbers.</summary>
    public struct Point
    {
        public double x, y, height;
        public Point(double x, double y, double height) { this.x = x; this.y = y; this.height = height; }
    }

    /// <summary>A finished line: straight segments between samples, in tiles.</summary>
    public sealed class Line
    {
        public readonly List<double> x, y, height;
        /// <summary>From the start to each sample, with climbing counted.</summary>
        public readonly List<double> distance;
        /// <summary>
        /// Neighbouring cells whose heights differ by more than this have a cliff between them, which hides it.
        /// </summary>
        public double climb = double.PositiveInfinity;

        /// <summary>An empty line, with space for so many samples.</summary>
        public Line(int capacity = 0)
        {
            x = new List<double>(capacity);
            y = new List<double>(capacity);
            height = new List<double>(capacity);
            distance = new List<double>(capacity);
        }

        public int Count { get { return x.Count; } }
        public double Length { get { return Count == 0 ? 0 : distance[Count - 1]; } }

        /// <summary>Adds a sample at the end.</summary>
        public void Add(double atX, double atY, double atHeight)
        {
            double total = 0;
            if (Count > 0)
            {
                double dx = atX - x[Count - 1];
                double dy = atY - y[Count - 1];
                double rise = atHeight - height[Count - 1];
                total = Length + Math.Sqrt(dx * dx + dy * dy + rise * rise);
            }
            x.Add(atX);
            y.Add(atY);
            height.Add(atHeight);
            distance.Add(total);
        }

        /// <summary>
        /// The first sample of the segment that is `along` tiles from the start, or of the nearer end's.
        /// </summary>
        public int SegmentAt(double along)
        {
            int low = 0, high = Count - 1;
            while (high - low > 1)
            {
                int middle = (low + high) / 2;
                if (distance[middle] <= along) low = middle; else high = middle;
            }
            return low;
        }
    }
}
