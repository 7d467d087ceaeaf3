namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using static Maths;

    /// <summary>
    /// The rounded shape: straight runs joined by arcs. Each corner gets the widest arc, up to the radius, that its two
    /// legs and the walls inside it leave space for.
    /// </summary>
    static class Rounded
    {
        /// <summary>
        /// A moved leg stays this far from the walls, unless it was nearer: the middle of a one-tile corridor.
        /// </summary>
        const double HalfATile = 0.5;
        /// <summary>An arc keeps this much more than the clearance, since its drawn segments cut inside it.</summary>
        const double ChordRoom = 0.002;

        /// <summary>A corner, and the distance from walls that the leg after it keeps.</summary>
        public struct Turn
        {
            public Vec point;
            public bool isStop;
            public double distance;
            /// <summary>
            /// What Measure finds: the length of that leg, the angle of the turn, and the length of each arm of its arc
            /// for a radius of 1, which is the tangent of half that angle.
            /// </summary>
            public double length, angle, slope;
            /// <summary>What RadiusInWalls has found since then, and what the leg costs; or zero.</summary>
            public double radiusInWalls, cost;
            /// <summary>Whether the mover has found since then that it cannot be left out.</summary>
            public bool isNeeded;
            /// <summary>Whether neither it nor a neighbour changed in the mover's last pass.</summary>
            public bool isSettled;
        }

        /// <summary>
        /// Makes `curve` follow `outline`, with each corner that is not a stop rounded by up to `radius`.
        /// </summary>
        public static void Along(List<Step> outline, double radius, int samples, Room room, Curve curve)
        {
            Turn[] turns = WithDistances(outline, room);
            Fillet.Arms arms = (int index, out double back, out double forth) =>
                back = forth = turns[index].slope
                    * Min(RadiusOnLegs(turns, turns.Length, index, radius), RadiusInWalls(turns, index, radius, room));
            Fillet.Along(outline, arms, AddArc, samples, room, curve);
        }

        public static Turn[] WithDistances(List<Step> outline, Room room)
        {
            var turns = new Turn[outline.Count];
            for (int i = 0; i < turns.Length; i++)
            {
                turns[i].point = outline[i].point;
                turns[i].isStop = outline[i].isStop;
                if (room == null) continue;
                double enough = Max(Max(room.margin, HalfATile), room.clearance + 0.05);
                turns[i].distance =
                    room.walls.Clearance(outline[i].point, outline[Math.Min(i + 1, turns.Length - 1)].point, enough);
            }
            for (int i = 0; i < turns.Length; i++) Measure(turns, turns.Length, i);
            return turns;
        }

        /// <summary>Measures number `index` of the first `count` turns, after it or a neighbour has moved.</summary>
        public static void Measure(Turn[] turns, int count, int index)
        {
            ref Turn turn = ref turns[index];
            turn.angle = turn.slope = turn.radiusInWalls = turn.cost = 0;
            turn.isNeeded = false;
            if (index + 1 == count) return;
            double outX = turns[index + 1].point.x - turn.point.x, outY = turns[index + 1].point.y - turn.point.y;
            turn.length = Math.Sqrt(outX * outX + outY * outY);
            if (index == 0) return;
            ref Turn before = ref turns[index - 1];
            double inX = turn.point.x - before.point.x, inY = turn.point.y - before.point.y;
            double cross = inX * outY - inY * outX, dot = inX * outX + inY * outY;
            turn.angle = Math.Atan2(cross, dot);
            double slope = Math.Abs(cross) / (Math.Sqrt((inX * inX + inY * inY) * (outX * outX + outY * outY)) + dot);
            // A line that doubles straight back has no arc.
            if (!turn.isStop && slope >= Outline.LeastTurn / 2 && slope < 1e6) turn.slope = slope;
        }

        /// <summary>
        /// The radius, up to `radius`, of the widest arc that the legs at number `index` of the first `count` turns
        /// have space for. Two arcs that crowd one leg get the same.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double RadiusOnLegs(Turn[] turns, int count, int index, double radius)
        {
            double slope = turns[index].slope;
            if (slope == 0) return radius;
            double back = turns[index - 1].length / (index > 1 ? slope + turns[index - 1].slope : slope);
            double forth = turns[index].length / (index + 2 < count ? slope + turns[index + 1].slope : slope);
            return Min(radius, Min(back, forth));
        }

        /// <summary>The same for the walls inside the turn.</summary>
        public static double RadiusInWalls(Turn[] turns, int index, double radius, Room room)
        {
            ref Turn turn = ref turns[index];
            if (turn.slope == 0 || room == null) return radius;
            if (turn.radiusInWalls != 0) return turn.radiusInWalls;
            ref Turn before = ref turns[index - 1];
            double ofLegs = Min(before.distance, turn.distance);
            double distance = Min(Max(room.margin, room.clearance + ChordRoom), ofLegs - Room.Spare);
            radius = Min(radius, Min(before.length, turn.length) / turn.slope);
            var wedge = new Wedge(ref before, ref turn, turns[index + 1].point, distance);
            return turn.radiusInWalls = wedge.WidestRadius(room.walls, radius);
        }

        // The inside of a corner. Its legs keep `distance`, so only the corner of a wall between them can be too near
        // an arc.
        struct Wedge
        {
            readonly double _x, _y, _backX, _backY, _forthX, _forthY, _slope, _distance, _side;
            // The arc's centre, for a radius of 1.
            readonly double _centreX, _centreY;

            public Wedge(ref Turn before, ref Turn turn, Vec after, double distance)
            {
                _x = turn.point.x;
                _y = turn.point.y;
                _backX = (before.point.x - _x) * (1 / before.length);
                _backY = (before.point.y - _y) * (1 / before.length);
                _forthX = (after.x - _x) * (1 / turn.length);
                _forthY = (after.y - _y) * (1 / turn.length);
                _slope = turn.slope;
                _distance = distance;
                _side = turn.angle < 0 ? 1 : -1;
                _centreX = _backX * _slope - _backY * _side;
                _centreY = _backY * _slope + _backX * _side;
            }

            // The radius, up to `radius`, of the widest arc that keeps the distance too.
            public double WidestRadius(Walls walls, double radius)
            {
                // Such a corner lies between the arc and the legs, once all are moved inwards by the distance.
                double x = _x + _centreX * _distance, y = _y + _centreY * _distance;
                double arm = _slope * Max(radius - _distance, 0);
                int left = Floor(x + arm * Min(0, Min(_backX, _forthX)) + 0.499);
                int right = Ceiling(x + arm * Max(0, Max(_backX, _forthX)) - 0.499);
                int top = Floor(y + arm * Min(0, Min(_backY, _forthY)) + 0.499);
                int bottom = Ceiling(y + arm * Max(0, Max(_backY, _forthY)) - 0.499);
                if (left == right || top == bottom) return radius;
                Polyline corners = walls.Corners(left, top, right, bottom);
                for (int i = 0; i < corners.count; i++)
                    radius = Min(radius, Passing(corners.at[i].x - _x, corners.at[i].y - _y));
                return radius;
            }

            // The radius of the widest arc that passes a point at this offset.
            double Passing(double x, double y)
            {
                if ((_backX * y - _backY * x) * _side <= 0 || (_forthX * y - _forthY * x) * _side >= 0)
                    return double.PositiveInfinity;
                // The greater root of |point - r * centre| = r - distance.
                double half = x * _centreX + y * _centreY - _distance;
                double square = half * half - _slope * _slope * (x * x + y * y - _distance * _distance);
                double touching = (half + Math.Sqrt(Max(square, 0))) / (_slope * _slope);
                // An arc that ends before the point is no nearer to it than the legs are.
                return Max(touching, Max(x * _backX + y * _backY, x * _forthX + y * _forthY) / _slope);
            }
        }

        // An arc as cubics of up to an eighth of a turn, which are within 5 millionths of the radius from the circle.
        static void AddArc(Curve curve, Vec corner, Vec to, int samples)
        {
            Vec from = curve.points.Last;
            double turn = TurnAt(from, corner, to);
            double count = Max(Math.Ceiling(Math.Abs(turn) / (Math.PI / 4) - 1e-6), 1);
            double radius = from.Distance(corner) / Math.Tan(Math.Abs(turn) / 2);
            double step = turn / count;
            double speed = 4 * radius * Math.Tan(Math.Abs(step) / 4);
            double chord = 2 * radius * Math.Sin(Math.Abs(step) / 2);
            Vec halfStep = Vec.FromAngle(step / 2), leaving = (corner - from).Unit;
            for (int i = 1; i <= count; i++)
            {
                Vec across = halfStep.Rotate(leaving), arriving = halfStep.Rotate(across);
                Vec end = i == count ? to : curve.points.Last + across * chord;
                curve.AddPiece(end, leaving * speed, arriving * speed, Curve.Segments(curve.points.Last, end, samples));
                leaving = arriving;
            }
        }
    }
}
