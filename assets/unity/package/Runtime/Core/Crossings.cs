namespace Wayline.Core
{
    using static Maths;

    /// <summary>
    /// The cells that a segment passes over, in order. Where it goes through a corner, one of the cells beside it comes
    /// too, with no length.
    /// </summary>
    struct Crossings
    {
        /// <summary>The cell, after each call of Next that returns true.</summary>
        public int x, y;
        /// <summary>The shares of the segment at which that cell is entered and left.</summary>
        public double entered, left;

        readonly double _startX, _startY, _alongX, _alongY;
        readonly int _stepX, _stepY;
        // The shares at which the segment leaves the cell's column and its row.
        double _byX, _byY;
        bool _hasStarted;

        public Crossings(Vec a, Vec b)
        {
            x = CellAt(a.x);
            y = CellAt(a.y);
            entered = left = 0;
            _startX = a.x;
            _startY = a.y;
            _alongX = b.x - a.x;
            _alongY = b.y - a.y;
            _stepX = _alongX < 0 ? -1 : 1;
            _stepY = _alongY < 0 ? -1 : 1;
            _byX = _alongX == 0 ? double.PositiveInfinity : (x + _stepX * 0.5 - a.x) / _alongX;
            _byY = _alongY == 0 ? double.PositiveInfinity : (y + _stepY * 0.5 - a.y) / _alongY;
            _hasStarted = false;
        }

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
