namespace Wayline.Core
{
    using System;
    using System.Runtime.CompilerServices;
    using static Maths;

    /// <summary>
    /// The part of the level around one path. It asks the game about eight cells of a row at a time, when they are
    /// first needed, and remembers the answers.
    /// </summary>
    sealed class Window
    {
        /// <summary>No shape looks further than this beyond the box around its path, in cells.</summary>
        const int Surroundings = 40;
        /// <summary>
        /// Heights such as 0.6 and 1.1 differ by a little over 0.5 in binary, which must not make a cliff.
        /// </summary>
        public const double Rounding = 1e-9;
        const double LeastCost = 1e-6, MostCost = 1e9, MostHeight = 4096;
        /// <summary>The bits of a block's first cell.</summary>
        public const int Wall = 1, East = 1 << 8, South = 1 << 16;
        const int Any = Wall | East | South, Known = 1 << 24;

        /// <summary>Its outermost cells. All beyond them is wall.</summary>
        public int left, top, right, bottom;
        /// <summary>The greatest difference in height that is no cliff.</summary>
        public double climb;
        public readonly Field costs = new Field(1, LeastCost, MostCost), heights = new Field(0, -MostHeight, MostHeight);

        Func<int, int, bool> _isWall;
        int[] _blocks = new int[0];
        int _blocksInRow;

        /// <summary>Forgets all, and lies around the box from `low` to `high`.</summary>
        public void Reset(Terrain terrain, Vec low, Vec high, double greatestClimb)
        {
            left = (CellAt(low.x) - Surroundings) & ~7;
            right = (CellAt(high.x) + Surroundings) | 7;
            top = CellAt(low.y) - Surroundings;
            bottom = CellAt(high.y) + Surroundings;
            climb = greatestClimb + Rounding;
            _isWall = terrain.isWall;
            _blocksInRow = (right + 1 - left) >> 3;
            int count = _blocksInRow * (bottom + 1 - top);
            Zero(ref _blocks, count);
            costs.Reset(this, terrain.cost, count);
            heights.Reset(this, terrain.height, count);
        }

        static void Zero(ref int[] array, int count)
        {
            if (array.Length < count) array = new int[count]; else Array.Clear(array, 0, count);
        }

        /// <summary>
        /// What blocks the line in the eight cells that start at `x`, a multiple of 8. The lowest byte has a bit for
        /// each wall, the next for each cliff to the right of a cell, and the third for each below one.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Block(int x, int y)
        {
            if (x < left || x > right || y < top || y > bottom) return 0xff;
            int index = (y - top) * _blocksInRow + ((x - left) >> 3);
            int block = _blocks[index];
            return block != 0 ? block : _blocks[index] = Read(x, y);
        }

        /// <summary>The same for the cells from any `first` on, up to `last` or to the end of the block.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Run(int first, int last, int y)
        {
            int count = Math.Min(first | 7, last) + 1 - first;
            return Block(first & ~7, y) >> (first & 7) & ((1 << count) - 1) * Any;
        }

        public static int WithoutFirst(int run) => (run & ~Any) >> 1;

        int Read(int first, int y)
        {
            int block = Known;
            for (int bit = 0; bit < 8; bit++)
            {
                int x = first + bit;
                if (_isWall != null && _isWall(x, y)) block |= Wall << bit;
                else if (heights.Exists)
                {
                    double own = heights.At(x, y);
                    if (IsCliff(own, x + 1, y)) block |= East << bit;
                    if (IsCliff(own, x, y + 1)) block |= South << bit;
                }
            }
            return block;
        }

        // The edge of a wall is no cliff as well.
        bool IsCliff(double own, int x, int y) =>
            Math.Abs(own - heights.At(x, y)) > climb && (_isWall == null || !_isWall(x, y));

        /// <summary>A number for each cell: a cost or a height.</summary>
        public sealed class Field
        {
            readonly double _plain, _least, _most;
            readonly Crossings _crossings = new Crossings();
            Window _window;
            Func<int, int, double> _ask;
            // Where each block's values end, or zero.
            int[] _ends = new int[0];
            double[] _values = new double[256];
            int _count;

            public Field(double plain, double least, double most) { _plain = plain; _least = least; _most = most; }

            /// <summary>Whether the game has given any.</summary>
            public bool Exists => _ask != null;

            public void Reset(Window window, Func<int, int, double> ask, int blocks)
            {
                _window = window;
                _ask = ask;
                _count = 0;
                if (Exists) Zero(ref _ends, blocks);
            }

            public double At(int x, int y)
            {
                Window window = _window;
                if (x < window.left || x > window.right || y < window.top || y > window.bottom) return _plain;
                int index = (y - window.top) * window._blocksInRow + ((x - window.left) >> 3);
                int end = _ends[index];
                if (end == 0) end = _ends[index] = Read(x & ~7, y);
                return _values[end - 8 + (x & 7)];
            }

            int Read(int first, int y)
            {
                if (_count == _values.Length) Array.Resize(ref _values, 2 * _count);
                for (int x = first; x < first + 8; x++)
                {
                    double value = _ask(x, y);
                    _values[_count++] = double.IsNaN(value) ? _plain : Clamp(value, _least, _most);
                }
                return _count;
            }

            /// <summary>The sum of each cell's value times the length that a-b has on it: its cost.</summary>
            public double Along(Vec a, Vec b)
            {
                int x = CellAt(a.x), y = CellAt(a.y);
                if (x == CellAt(b.x) && y == CellAt(b.y)) return a.Distance(b) * At(x, y);
                double sum = 0;
                Crossings crossing = _crossings;
                for (crossing.Start(a.x, a.y, b.x, b.y); crossing.Next();)
                    sum += At(crossing.x, crossing.y) * (crossing.left - crossing.entered);
                return a.Distance(b) * sum;
            }

            public double Along(Polyline line)
            {
                double sum = 0;
                for (int i = 1; i < line.count; i++) sum += Along(line.at[i - 1], line.at[i]);
                return sum;
            }
        }
    }
}
