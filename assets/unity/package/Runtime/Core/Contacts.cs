namespace Wayline.Core
{
    using System;
    using System.Runtime.CompilerServices;
    using static Maths;

    /// <summary>Where a wall is nearest to a segment.</summary>
    struct Contact
    {
        /// <summary>How far away it is: negative if the segment cuts into it, and infinite if there is none.</summary>
        public double distance;
        /// <summary>The place on the segment, from 0 to 1.</summary>
        public double share;
        /// <summary>The direction that leads away from the wall.</summary>
        public double awayX, awayY;
    }

    /// <summary>The walls on one side of a segment. Its far end is the next segment's start.</summary>
    struct Side
    {
        /// <summary>The nearest to its start, and the nearest corner beside it.</summary>
        public Contact atStart, corner;
    }

    /// <summary>Finds the walls to either side of the segments of a chain.</summary>
    sealed class Contacts
    {
        /// <summary>
        /// A wall that is more nearly ahead or behind than this, as a cosine, is beside another segment.
        /// </summary>
        const double LeastFacing = 0.3;
        /// <summary>
        /// Along a straight wall many contacts tie. Within this the first wins, so that rounding does not choose.
        /// </summary>
        public const double Tie = 1e-9;

        /// <summary>Two for each segment. The first is the side of its direction's Perp.</summary>
        public Side[] sides = new Side[64];

        int _first;
        double _x, _y, _alongX, _alongY, _normalX, _normalY, _signX, _signY, _perLengthSquared, _reach;

        /// <summary>Finds the walls within `reach` of a-b, which is segment number `segment`.</summary>
        public void Find(Walls walls, int segment, double ax, double ay, double bx, double by, double reach)
        {
            _first = 2 * segment;
            if (_first == sides.Length) Array.Resize(ref sides, 2 * _first);
            sides[_first].atStart.distance = sides[_first].corner.distance = double.PositiveInfinity;
            sides[_first + 1].atStart.distance = sides[_first + 1].corner.distance = double.PositiveInfinity;
            _x = ax;
            _y = ay;
            _alongX = bx - ax;
            _alongY = by - ay;
            _perLengthSquared = 1 / (_alongX * _alongX + _alongY * _alongY);
            double perLength = Math.Sqrt(_perLengthSquared);
            _normalX = -_alongY * perLength;
            _normalY = _alongX * perLength;
            _signX = Sign(_normalX + Tie);
            _signY = Sign(_normalY + Tie);
            _reach = reach;
            int left = CellAt(Min(ax, bx) - reach);
            int right = CellAt(Max(ax, bx) + reach);
            int column = CellAt((ax + bx) * 0.5);
            int top = CellAt(Min(ay, by) - reach);
            int bottom = CellAt(Max(ay, by) + reach);
            int own = 1 << column - left;
            for (int y = top; y <= bottom; y++)
            {
                int row = walls.InRow(y, left, right);
                // In each row, the first wall to the left and to the right hide the others.
                if ((row & own - 1) != 0)
                {
                    int x = column - 1;
                    while ((row >> x - left & 1) == 0) x--;
                    Offer(x, y, 0.5);
                }
                if (row >= 2 * own)
                {
                    int x = column + 1;
                    while ((row >> x - left & 1) == 0) x++;
                    Offer(x, y, 0.5);
                }
                if ((row & own) != 0) Offer(column, y, 0.5);
            }
            Polyline cliffs = walls.Cliffs(left, top, right, bottom);
            for (int i = 0; i < cliffs.count; i += 2)
            {
                Vec from = cliffs.at[i], to = cliffs.at[i + 1];
                Offer(from.x, from.y, 0);
                Offer(to.x, to.y, 0);
                Offer(Clamp(ax, from.x, to.x), Clamp(ay, from.y, to.y), 0);
            }
        }

        // A square around a centre, or with no size a point.
        void Offer(double centreX, double centreY, double halfSide)
        {
            double x = _x - centreX, y = _y - centreY;
            bool isSecond = x * _normalX + y * _normalY > 0;
            ref Side side = ref sides[isSecond ? _first + 1 : _first];
            double sign = isSecond ? 1 : -1;

            double fromCornerX = x - halfSide * sign * _signX;
            double fromCornerY = y - halfSide * sign * _signY;
            double across = (fromCornerX * _normalX + fromCornerY * _normalY) * sign;
            // No part of it is nearer than this corner is to the segment's line.
            if (across >= _reach || across >= side.corner.distance && across >= side.atStart.distance) return;
            if (across < side.corner.distance - Tie)
            {
                double share = -(fromCornerX * _alongX + fromCornerY * _alongY) * _perLengthSquared;
                if (share >= -Tie && share <= 1 + Tie)
                    Set(ref side.corner, across, share, _normalX * sign, _normalY * sign);
            }

            x = x > halfSide ? x - halfSide : x < -halfSide ? x + halfSide : 0;
            y = y > halfSide ? y - halfSide : y < -halfSide ? y + halfSide : 0;
            double squared = x * x + y * y, nearest = Min(side.atStart.distance, _reach);
            if (squared == 0)
            {
                if (across < nearest) Set(ref side.atStart, across, 0, _normalX * sign, _normalY * sign);
            }
            else if (nearest > 0 && squared < nearest * nearest - Tie)
            {
                double distance = Math.Sqrt(squared);
                if ((x * _normalX + y * _normalY) * sign >= LeastFacing * distance)
                    Set(ref side.atStart, distance, 0, x / distance, y / distance);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static void Set(ref Contact contact, double distance, double share, double awayX, double awayY)
        {
            contact.distance = distance;
            contact.share = share;
            contact.awayX = awayX;
            contact.awayY = awayY;
        }
    }
}
