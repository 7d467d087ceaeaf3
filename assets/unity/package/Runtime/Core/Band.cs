namespace Wayline.Core
{
    using System;
    using static Maths;

    /// <summary>The rectangle that a ribbon covers along one segment.</summary>
    struct Band
    {
        public readonly double length;

        readonly Vec _from, _direction;
        readonly double _halfWidth;
        // How far the join or the cap at each end reaches past that end.
        readonly double _behind, _beyond;
        // Its height at the start, and its rise with each tile.
        double _height, _slope;

        /// <summary>The band along the segment that leaves point number `index` of `line`.</summary>
        public Band(Polyline line, int index, double halfWidth)
        {
            _from = line.at[index];
            Vec leg = line.at[index + 1] - _from;
            length = leg.Length;
            _direction = length == 0 ? new Vec(1, 0) : leg * (1 / length);
            _halfWidth = halfWidth;
            _behind = halfWidth * (index > 0 ? Overhang(_direction, _from - line.at[index - 1]) : 1);
            bool isLast = index + 2 == line.count;
            _beyond = halfWidth * (isLast ? 1 : Overhang(_direction, line.at[index + 2] - line.at[index + 1]));
            _height = _slope = 0;
        }

        // The tangent of half the turn, as a mitre has it.
        static double Overhang(Vec direction, Vec leg)
        {
            Vec other = leg.Unit;
            double cosine = direction.Dot(other);
            return cosine > 0 ? Math.Abs(direction.Cross(other)) / (1 + cosine) : 1;
        }

        /// <summary>How far `ground` stands above it at the most, if its ends are at these heights.</summary>
        public double Depth(Ground ground, double startHeight, double endHeight)
        {
            double first = -_behind;
            double last = length + _beyond;
            double sideX = -_direction.y * _halfWidth;
            double sideY = _direction.x * _halfWidth;
            double backX = _from.x + _direction.x * first;
            double backY = _from.y + _direction.y * first;
            double frontX = _from.x + _direction.x * last;
            double frontY = _from.y + _direction.y * last;
            double lowX = Min(backX, frontX) - Math.Abs(sideX);
            double highX = Max(backX, frontX) + Math.Abs(sideX);
            double lowY = Min(backY, frontY) - Math.Abs(sideY);
            double highY = Max(backY, frontY) + Math.Abs(sideY);
            double level = OneHeight(ground.window.heights, CellAt(lowX - 0.5), CellAt(lowY - 0.5), CellAt(highX + 0.5),
                CellAt(highY + 0.5));
            if (!double.IsNaN(level)) return level - Min(startHeight, endHeight);

            // Each quarter of a cell is one bilinear patch, so the deepest point is on the rim or at a corner of one.
            _height = startHeight;
            _slope = (endHeight - startHeight) / Max(length, Tiny);
            double depth = DepthAlong(ground, backX - sideX, backY - sideY, backX + sideX, backY + sideY);
            depth = Max(depth, DepthAlong(ground, backX + sideX, backY + sideY, frontX + sideX, frontY + sideY));
            depth = Max(depth, DepthAlong(ground, frontX + sideX, frontY + sideY, frontX - sideX, frontY - sideY));
            depth = Max(depth, DepthAlong(ground, frontX - sideX, frontY - sideY, backX - sideX, backY - sideY));
            for (int y = Ceiling(2 * lowY); y <= 2 * highY; y++)
                for (int x = Ceiling(2 * lowX); x <= 2 * highX; x++)
                {
                    var offset = new Vec(x * 0.5 - _from.x, y * 0.5 - _from.y);
                    double along = offset.Dot(_direction);
                    if (Math.Abs(_direction.Cross(offset)) > _halfWidth || along < first || along > last)
                        continue;
                    for (int i = 0; i < 4; i++)
                        depth = Max(depth, DepthAt(ref ground.Quarter(x - (i & 1), y - (i >> 1)), x * 0.5, y * 0.5));
                }
            // A join or a cap is level, so the one at the upper end lacks this much of the slope.
            return depth + Math.Abs(_slope) * (_slope > 0 ? _beyond : _behind);
        }

        double DepthAlong(Ground ground, double startX, double startY, double endX, double endY)
        {
            double depth = double.NegativeInfinity;
            double dx = endX - startX;
            double dy = endY - startY;
            var start = new Vec(2 * startX - 0.5, 2 * startY - 0.5);
            for (var quarter = new Crossings(start, new Vec(2 * endX - 0.5, 2 * endY - 0.5)); quarter.Next();)
            {
                ref Ground.Patch patch = ref ground.Quarter(quarter.x, quarter.y);
                double half = (quarter.entered + quarter.left) * 0.5;
                double entering = DepthAt(ref patch, startX + dx * quarter.entered, startY + dy * quarter.entered);
                double leaving = DepthAt(ref patch, startX + dx * quarter.left, startY + dy * quarter.left);
                double bulge = DepthAt(ref patch, startX + dx * half, startY + dy * half) - (entering + leaving) * 0.5;
                depth = Max(depth, Max(entering, leaving) + Max(bulge, 0));
            }
            return depth;
        }

        double DepthAt(ref Ground.Patch patch, double x, double y) =>
            patch.HeightAt(x, y) - _height - _slope * ((x - _from.x) * _direction.x + (y - _from.y) * _direction.y);

        // The height of all the cells of a box, or NaN if they have several.
        static double OneHeight(Window.Field heights, int left, int top, int right, int bottom)
        {
            double height = heights.At(left, top);
            for (int y = top; y <= bottom; y++)
                for (int x = left; x <= right; x++)
                    if (heights.At(x, y) != height) return double.NaN;
            return height;
        }
    }
}
