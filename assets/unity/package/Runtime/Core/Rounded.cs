namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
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
        }

        /// <summary>
        /// Makes `curve` follow `outline`, with each corner that is not a stop rounded by up to `radius`.
        /// </summary>
        public static void Along(List<Step> outline, double radius, int samples, Room room, Curve curve)
        {
            Turn[] turns = WithDistances(outline, room);
            Fillet.Arms arms = (int index, out double back, out double forth) =>
                back = forth = HalfTurnSlope(turns, turns.Length, index)
                    * WidestRadius(turns, turns.Length, index, radius, room);
            Fillet.Along(outline, arms, AddArc, samples, room, curve);
        }

        public static Turn[] WithDistances(List<Step> outline, Room room)
        {
            var turns = new Turn[outline.Count];
            for (int i = 0; i < turns.Length; i++)
            {
                turns[i] = new Turn { point = outline[i].point, isStop = outline[i].isStop };
                if (room == null) continue;
                double enough = Max(Max(room.margin, HalfATile), room.clearance + 0.05);
                turns[i].distance =
                    room.walls.Clearance(outline[i].point, outline[Math.Min(i + 1, turns.Length - 1)].point, enough);
            }
            return turns;
        }

        // The length of each arm of the arc at `index`, for a radius of 1: the tangent of half its turn.
        static double HalfTurnSlope(Turn[] turns, int count, int index)
        {
            if (turns[index].isStop || index == 0 || index + 1 == count) return 0;
            double inX = turns[index].point.x - turns[index - 1].point.x;
            double inY = turns[index].point.y - turns[index - 1].point.y;
            double outX = turns[index + 1].point.x - turns[index].point.x;
            double outY = turns[index + 1].point.y - turns[index].point.y;
            double lengths = Math.Sqrt((inX * inX + inY * inY) * (outX * outX + outY * outY));
            double slope = Math.Abs(inX * outY - inY * outX) / (lengths + (inX * outX + inY * outY));
            // A line that doubles straight back has no arc.
            return slope >= Outline.LeastTurn / 2 && slope < 1e6 ? slope : 0;
        }

        /// <summary>
        /// The radius of the widest arc at `index` of the first `count` turns. Two arcs that crowd one leg get the
        /// same.
        /// </summary>
        public static double WidestRadius(Turn[] turns, int count, int index, double radius, Room room)
        {
            double slope = HalfTurnSlope(turns, count, index);
            if (slope == 0) return radius;
            Vec corner = turns[index].point;
            Vec back = turns[index - 1].point - corner;
            Vec forth = turns[index + 1].point - corner;
            double backLength = back.Length, forthLength = forth.Length;
            radius = Min(radius, backLength / (slope + HalfTurnSlope(turns, count, index - 1)));
            radius = Min(radius, forthLength / (slope + HalfTurnSlope(turns, count, index + 1)));
            if (room == null) return radius;
            double ofLegs = Min(turns[index - 1].distance, turns[index].distance);
            var wedge = new Wedge
            {
                corner = corner, back = back * (1 / backLength), forth = forth * (1 / forthLength),
                slope = slope, radius = radius,
                distance = Min(Max(room.margin, room.clearance + ChordRoom), ofLegs - Room.Spare),
            };
            wedge.KeepOff(room.walls);
            return wedge.radius;
        }

        // The inside of a corner. Its legs keep `distance`, so only the corner of a wall between them can be too near
        // an arc.
        struct Wedge
        {
            public Vec corner, back, forth;
            public double slope, radius, distance;
            double _side;
            // The arc's centre, for a radius of 1.
            Vec _centre;

            // Lowers the radius until the arc keeps the distance too.
            public void KeepOff(Walls walls)
            {
                double arm = slope * radius;
                int left = CellAt(corner.x + arm * Min(0, Min(back.x, forth.x)) - distance);
                int right = CellAt(corner.x + arm * Max(0, Max(back.x, forth.x)) + distance);
                int top = CellAt(corner.y + arm * Min(0, Min(back.y, forth.y)) - distance);
                int bottom = CellAt(corner.y + arm * Max(0, Max(back.y, forth.y)) + distance);
                _side = Sign(back.Cross(forth));
                _centre = new Vec(back.x * slope - back.y * _side, back.y * slope + back.x * _side);
                for (int y = top; y <= bottom; y++)
                    for (int first = left; first <= right; first += 16)
                        for (int x = first, row = walls.InRow(y, first, Math.Min(first + 15, right)); row != 0;
                            x++, row >>= 1)
                        {
                            if ((row & 1) == 0) continue;
                            KeepOff(x - 0.5, y - 0.5);
                            KeepOff(x + 0.5, y - 0.5);
                            KeepOff(x - 0.5, y + 0.5);
                            KeepOff(x + 0.5, y + 0.5);
                        }
                Polyline cliffs = walls.Cliffs(left, top, right, bottom);
                for (int i = 0; i < cliffs.count; i++) KeepOff(cliffs.at[i].x, cliffs.at[i].y);
            }

            void KeepOff(double x, double y)
            {
                x -= corner.x;
                y -= corner.y;
                if ((back.x * y - back.y * x) * _side <= 0 || (forth.x * y - forth.y * x) * _side >= 0)
                    return;
                // The greater root of |point - r * centre| = r - distance.
                double half = x * _centre.x + y * _centre.y - distance;
                double square = half * half - slope * slope * (x * x + y * y - distance * distance);
                double touching = (half + Math.Sqrt(Max(square, 0))) / (slope * slope);
                // An arc that ends before the point is no nearer to it than the legs are.
                double level = Max(x * back.x + y * back.y, x * forth.x + y * forth.y) / slope;
                radius = Min(radius, Max(touching, level));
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
