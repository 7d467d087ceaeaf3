namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// The straight legs that a shape starts from. Rounding a corner moves the line off it, so a stop cannot be a
    /// corner. Each stop gets a direction instead, and new corners to either side, on the tangents of a circle that
    /// touches it.
    /// </summary>
    static class Outline
    {
        /// <summary>A turn of less than this is none, in radians.</summary>
        public const double LeastTurn = 1e-5;
        /// <summary>
        /// One corner turns by no more than this, in radians. A sharper one would reach far beyond its arc.
        /// </summary>
        public const double WidestTurn = 1.9;
        /// <summary>What a leg keeps beyond the clearance, for the turns at its ends.</summary>
        public const double StopRoom = 9e-4;
        /// <summary>A turn that does not fit is tried again at this share of its size.</summary>
        public const double Shrink = 0.8;
        /// <summary>A character with no room for a turn of this radius turns on the spot.</summary>
        const double LeastLeavingRadius = 0.05;
        /// <summary>A turn of this radius fits at every stop.</summary>
        const double LeastPassingRadius = 1e-4;

        /// <summary>`corners` without repeats, and with its ends as stops.</summary>
        public static List<Step> Merged(List<Step> corners)
        {
            var merged = new List<Step>(corners.Count) { corners[0] };
            foreach (Step corner in corners)
                if (!IsSamePoint(corner.point, merged[merged.Count - 1].point)) merged.Add(corner);
            Steps.MakeStop(merged, 0);
            Steps.MakeStop(merged, merged.Count - 1);
            return merged;
        }

        public static double Length(List<Step> outline)
        {
            double length = 0;
            for (int i = 1; i < outline.Count; i++) length += outline[i - 1].point.Distance(outline[i].point);
            return length;
        }

        public static List<Step> WithoutStraightCorners(List<Step> outline)
        {
            var kept = new List<Step> { outline[0] };
            for (int i = 1; i < outline.Count; i++)
                if (outline[i].isStop
                    || Math.Abs(TurnAt(kept[kept.Count - 1].point, outline[i].point, outline[i + 1].point)) >= 1e-12)
                    kept.Add(outline[i]);
            return kept;
        }

        /// <summary>
        /// Makes `outline` leave along `heading`, on a turn of up to `radius`, and tells whether there was room.
        /// </summary>
        public static bool LeaveAlong(List<Step> outline, Vec? heading, double radius, Room room)
        {
            if (!heading.HasValue || outline.Count < 2) return false;
            List<Step> lead = Lead(outline[0].point, heading.Value, outline[1], radius, LeastLeavingRadius, room);
            if (lead != null) outline.InsertRange(1, lead);
            return lead != null;
        }

        /// <summary>`outline` with corners around each inner stop, so that it runs straight through it.</summary>
        public static List<Step> ThroughStops(List<Step> outline, double radius, Room room)
        {
            var led = new List<Step> { outline[0] };
            for (int i = 1; i < outline.Count; i++)
            {
                Step stop = outline[i];
                if (!stop.isStop || i + 1 == outline.Count)
                {
                    led.Add(stop);
                    continue;
                }
                Vec before = led[led.Count - 1].point;
                double turn = TurnAt(before, stop.point, outline[i + 1].point);
                // A way straight back always turns to the same side.
                if (turn < 1e-9 - Math.PI) turn = -turn;
                Vec direction = Vec.FromAngle(turn / 2).Rotate((stop.point - before).Unit);
                List<Step> back = Lead(stop.point, -direction, new Step(before), radius, LeastPassingRadius, room);
                List<Step> forth = Lead(stop.point, direction, outline[i + 1], radius, LeastPassingRadius, room);
                for (int at = back == null ? 0 : back.Count; at > 0; at--) led.Add(back[at - 1]);
                led.Add(stop);
                if (forth != null) led.AddRange(forth);
            }
            return led;
        }

        // The corners of a way that leaves `from` along `direction` and turns to `target`, on the widest circle between
        // two radii that fits; or null.
        static List<Step> Lead(Vec from, Vec direction, Step target, double radius, double leastRadius, Room room)
        {
            var corners = new List<Step>();
            double ahead = direction.Dot(target.point - from);
            double aside = direction.Cross(target.point - from);
            if (ahead > 0 && Math.Abs(aside) < LeastTurn * ahead)
            {
                // A stop's own corners will bend the leg, so one more keeps this end of it in place.
                if (target.isStop) corners.Add(new Step(from * 0.75 + target.point * 0.25));
                return corners;
            }
            double distanceSquared = from.DistanceSquared(target.point);
            Polyline way = new Polyline();
            Polyline leg = new Polyline().Start(from).Add(target.point);
            for (; radius >= leastRadius; radius *= Shrink)
                // A way back can turn to either side, and a wall may leave room on only one.
                for (int tried = 0; tried < (ahead < 0 ? 2 : 1); tried++)
                {
                    double side = (tried == 0 ? 1 : -1) * Sign(aside);
                    double straightSquared = distanceSquared - 2 * radius * aside * side;
                    double turn = 2 * Math.Atan2(aside * side, ahead + Math.Sqrt(Max(straightSquared, 0)));
                    turn = turn < 0 ? turn + 2 * Math.PI : turn % (2 * Math.PI);
                    // Half of the leg stays straight, for the turn at its other end, and the way never loops.
                    if (straightSquared < distanceSquared / 4 || turn > 4) continue;
                    AroundCircle(way.Start(from), direction, radius, turn * side);
                    way.Add(target.point);
                    // A stop at the far end needs its half of the room to turn in.
                    bool fits = room == null
                        || room.Allows(way, leg) && (!target.isStop || room.Widened(StopRoom / 2).Allows(way, leg))
                            && room.Affords(way, leg);
                    if (!fits) continue;
                    for (int i = 1; i + 1 < way.count; i++) corners.Add(new Step(way.at[i]));
                    return corners;
                }
            return null;
        }

        // Adds the corners of equal tangents around the arc that leaves the end of `way` along `direction`.
        static void AroundCircle(Polyline way, Vec direction, double radius, double turn)
        {
            double count = Math.Ceiling(Math.Abs(turn) / WidestTurn);
            double arm = radius * Math.Tan(Math.Abs(turn) / count / 2);
            Vec touching = way.Last;
            for (int i = 0; i < count; i++)
            {
                way.Add(touching + direction * arm);
                direction = Vec.FromAngle(turn / count).Rotate(direction);
                touching = way.Last + direction * arm;
            }
        }
    }
}
