namespace Wayline.Core
{
    using System;

    /// <summary>A list of points that can be filled again and again without allocating.</summary>
    sealed class Polyline
    {
        /// <summary>The first `count` of these are its points.</summary>
        public Vec[] at = new Vec[8];
        public int count;

        public Vec Last => at[count - 1];

        public double Length
        {
            get
            {
                double length = 0;
                for (int i = 1; i < count; i++) length += at[i - 1].Distance(at[i]);
                return length;
            }
        }

        public Polyline Add(Vec point)
        {
            if (count == at.Length) Array.Resize(ref at, 2 * count);
            at[count++] = point;
            return this;
        }

        /// <summary>Leaves only `first` in it.</summary>
        public Polyline Start(Vec first)
        {
            at[0] = first;
            count = 1;
            return this;
        }
    }
}
