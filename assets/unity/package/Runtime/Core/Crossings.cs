namespace Wayline.Core
{
    using System.Runtime.CompilerServices;
    using static Maths;

    /// <summary>
    /// The cells that a segment passes over, in order. Where it goes through a corner, one of the cells beside it comes
    /// too, with no length.
    /// </summary>
    sealed class Crossings
    {
        /// <summary>The cell, after each call of Next that returns true.</summary>
        public int x, y;
        /// <summary>The shares of the segment at which that cell is entered and left.</summary>
        public double entered, left;

        double _startX, _startY, _alongX, _alongY;
        int _stepX, _stepY;
        // The shares at which the segment leaves the cell's column and its row.
        double _byX, _byY;
        bool _hasStarted;

        public void Start(double ax, double ay, double bx, double by)
        {
            x = CellAt(ax);
            y = CellAt(ay);
            left = 0;
            _startX = ax;
            _startY = ay;
            _alongX = bx - ax;
            _alongY = by - ay;
            _stepX = bx < ax ? -1 : 1;
            _stepY = by < ay ? -1 : 1;
            _byX = ax == bx ? double.PositiveInfinity : (x + _stepX * 0.5 - ax) / _alongX;
            _byY = ay == by ? double.PositiveInfinity : (y + _stepY * 0.5 - ay) / _alongY;
            _hasStarted = false;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Next()
        {
            if (left >= 1) return false;
            if (!_hasStarted) _hasStarted = true;
            else if (_byX < _byY)
            {
                x += _stepX;
                _byX = (x + _stepX * 0.5 - _startX) / _alongX;
            }
            else
            {
                y += _stepY;
                _byY = (y + _stepY * 0.5 - _startY) / _alongY;
            }
            entered = left;
            double next = _byX < _byY ? _byX : _byY;
            left = next < 1 ? Max(next, entered) : 1;
            return true;
        }
    }
}
