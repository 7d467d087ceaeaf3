namespace Wayline.Core
{
    using System;
    using System.Runtime.CompilerServices;
    using static Maths;

    /// <summary>The rectangle that a ribbon covers along one segment.</summary>
    sealed class Band
    {
        public double length;

        readonly Crossings _crossings = new Crossings();
        Vec _from, _direction;
        double _halfWidth;
        // How far the join or the cap at each end reaches past that end.
        double _behind, _beyond;
        // Its height at the start, and its rise with each tile.
        double _height, _slope;

        /// <summary>Becomes the band along the segment that leaves point number `index` of `line`.</summary>
        public void Place(Polyline line, int index, double halfWidth)
        {
            Vec[] at = line.at;
            _from = at[index];
            double dx = at[index + 1].x - _from.x, dy = at[index + 1].y - _from.y;
            length = Math.Sqrt(dx * dx + dy * dy);
            _direction.x = length == 0 ? 1 : dx * (1 / length);
            _direction.y = length == 0 ? 0 : dy * (1 / length);
            _halfWidth = halfWidth;
            _behind = index > 0 ? halfWidth * Overhang(at, index - 1) : halfWidth;
            _beyond = index + 2 < line.count ? halfWidth * Overhang(at, index + 1) : halfWidth;
        }

        // The tangent of half the turn to another segment, as a mitre has it.
        double Overhang(Vec[] at, int other)
        {
            double x = at[other + 1].x - at[other].x, y = at[other + 1].y - at[other].y;
            double scale = 1 / Math.Sqrt(x * x + y * y);
            x *= scale;
            y *= scale;
            double cosine = _direction.x * x + _direction.y * y;
            return cosine > 0 ? Math.Abs(_direction.x * y - _direction.y * x) / (1 + cosine) : 1;
        }

        /// <summary>Gives its ends these heights.</summary>
        public void Lay(double startHeight, double endHeight)
        {
            _height = startHeight;
            _slope = (endHeight - startHeight) / Max(length, Tiny);
        }

        /// <summary>
        /// A quick test that Depth is at most `depth`, which may fail although it is. It takes each patch nearby as if
        /// that lay under the whole band.
        /// </summary>
        public bool IsWithin(Ground ground, double depth)
        {
            double halfLength = (_behind + length + _beyond) * 0.5, middle = halfLength - _behind;
            double x = _from.x + _direction.x * middle, y = _from.y + _direction.y * middle;
            double reachX = Math.Abs(_direction.x) * halfLength + Math.Abs(_direction.y) * _halfWidth + 1e-9;
            double reachY = Math.Abs(_direction.y) * halfLength + Math.Abs(_direction.x) * _halfWidth + 1e-9;
            int left = Floor(2 * (x - reachX)), right = Floor(2 * (x + reachX)), bottom = Floor(2 * (y + reachY));
            double highest = _height + _slope * middle + depth - LevelEnd;
            for (int row = Floor(2 * (y - reachY)); row <= bottom; row++)
                for (int column = left; column <= right; column++)
                {
                    ref Ground.Patch patch = ref ground.Quarter(column, row);
                    double slopeX = patch.slopeX + patch.twist * (y - patch.y);
                    double slopeY = patch.slopeY + patch.twist * (x - patch.x);
                    double rise = Math.Abs(slopeX * _direction.x + slopeY * _direction.y - _slope) * halfLength
                        + Math.Abs(slopeY * _direction.x - slopeX * _direction.y) * _halfWidth
                        + 2 * Math.Abs(patch.twist) * reachX * reachY;
                    if (patch.centre + slopeX * (x - patch.x) + patch.slopeY * (y - patch.y) + rise > highest)
                        return false;
                }
            return true;
        }

        // A join or a cap is level, so the one at the upper end lacks this much of the slope.
        double LevelEnd => Math.Abs(_slope) * (_slope > 0 ? _beyond : _behind);

        /// <summary>How far `ground` stands above it at the most.</summary>
        public double Depth(Ground ground)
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

            // Each quarter of a cell is one bilinear patch, so the deepest point is on the rim or at a corner of one.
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
            return depth + LevelEnd;
        }

        double DepthAlong(Ground ground, double startX, double startY, double endX, double endY)
        {
            double depth = double.NegativeInfinity;
            double dx = endX - startX;
            double dy = endY - startY;
            Crossings quarter = _crossings;
            for (quarter.Start(2 * startX - 0.5, 2 * startY - 0.5, 2 * endX - 0.5, 2 * endY - 0.5); quarter.Next();)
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

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        double DepthAt(ref Ground.Patch patch, double x, double y) =>
            patch.HeightAt(x, y) - _height - _slope * ((x - _from.x) * _direction.x + (y - _from.y) * _direction.y);
    }
}
