namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>A point of a path, or a corner of the outline that a shape starts from.</summary>
    struct Step
    {
        public Vec point;
        public double height;
        /// <summary>Whether the line must pass through it.</summary>
        public bool isStop;

        public Step(Vec point, double height = 0, bool isStop = false)
        {
            this.point = point;
            this.height = height;
            this.isStop = isStop;
        }
    }

    /// <summary>
    /// Mends a game's path, so that it keeps the rules that Wayline's own search keeps. Many searches cut corners, and
    /// the corners of a navigation mesh touch the walls. Such legs are cut into short ones, whose ends are pushed
    /// aside.
    /// </summary>
    static class Steps
    {
        /// <summary>Points whose heights differ by no more than this are level, in tiles.</summary>
        const double LevelEnough = 1e-4;
        /// <summary>The longest part of a leg that is too near a wall, in tiles.</summary>
        const double LongestPart = 0.25;
        /// <summary>
        /// A point is pushed this far beyond the clearance, so that the legs between such points keep it.
        /// </summary>
        const double PushRoom = 0.1;
        /// <summary>It is tried in so many places to each side, this far apart.</summary>
        const int Pushes = 14;
        const double PushStep = 0.0503;

        /// <summary>
        /// `given` without repeats, and with its last as a stop. Cells also get the points in their gaps.
        /// </summary>
        public static List<Step> Joined(List<Step> given, bool isCells)
        {
            var steps = new List<Step>(given.Count) { given[0] };
            foreach (Step step in given)
            {
                Vec last = steps[steps.Count - 1].point;
                double parts = isCells ? Max(Math.Abs(step.point.x - last.x), Math.Abs(step.point.y - last.y)) : 1;
                if (!IsSamePoint(step.point, last)) AddInParts(steps, step, parts);
                else if (step.isStop) MakeStop(steps, steps.Count - 1);
            }
            MakeStop(steps, steps.Count - 1);
            return steps;
        }

        public static void MakeStop(List<Step> steps, int index) =>
            steps[index] = new Step(steps[index].point, steps[index].height, true);

        static void AddInParts(List<Step> steps, Step to, double parts)
        {
            Step from = steps[steps.Count - 1];
            for (int part = 1; part < parts; part++)
            {
                Vec way = (to.point - from.point) * part;
                steps.Add(new Step(from.point + new Vec(way.x / parts, way.y / parts),
                    from.height + (to.height - from.height) * part / parts));
            }
            steps.Add(to);
        }

        /// <summary>Whether the path starts, stops or turns at `index`.</summary>
        public static bool IsTurn(List<Step> steps, int index) => index == 0 || steps[index].isStop
            || !IsSamePoint(steps[index].point - steps[index - 1].point, steps[index + 1].point - steps[index].point);

        /// <summary>
        /// Makes a stop of each point that is not level with both of its neighbours: a shortcut would leave the ground.
        /// </summary>
        public static void StopAtSlopes(List<Step> steps)
        {
            for (int i = 1; i < steps.Count; i++)
            {
                if (Math.Abs(steps[i].height - steps[i - 1].height) <= LevelEnough) continue;
                if (i > 1) MakeStop(steps, i - 1);
                MakeStop(steps, i);
            }
        }

        /// <summary>Whether every leg has room for a line with `clearance`.</summary>
        public static bool KeepClear(List<Step> steps, Walls walls, double clearance)
        {
            for (int i = 1; i < steps.Count; i++)
                if (!walls.IsClear(steps[i - 1].point, steps[i].point, clearance + Outline.StopRoom))
                    return false;
            return true;
        }

        /// <summary>`steps` with that room wherever a short push gives it. The ends stay.</summary>
        public static List<Step> PushedOffWalls(List<Step> steps, Walls walls, double clearance)
        {
            var parted = new List<Step> { steps[0] };
            for (int i = 1; i < steps.Count; i++)
            {
                Vec from = steps[i - 1].point, to = steps[i].point;
                bool isClear = walls.IsClear(from, to, clearance + Outline.StopRoom);
                AddInParts(parted, steps[i], isClear ? 1 : Math.Ceiling(from.Distance(to) / LongestPart - 1e-6));
            }
            var pushed = new List<Step>(parted);
            for (int i = 1; i + 1 < parted.Count; i++)
            {
                Step step = parted[i];
                Vec direction = (step.point - parted[i - 1].point).Unit + (parted[i + 1].point - step.point).Unit;
                step.point = PushedAside(step.point, direction.Unit.Perp, walls, clearance);
                pushed[i] = step;
            }
            return pushed;
        }

        // The nearest place along `normal` that has ample room, or else the one with the most, if that is enough.
        static Vec PushedAside(Vec point, Vec normal, Walls walls, double clearance)
        {
            double ample = clearance + PushRoom;
            double own = walls.Clearance(point, point, ample);
            double most = Max(own, clearance + Outline.StopRoom);
            Vec best = point;
            for (int push = 1; push <= Pushes; push++)
                for (int sign = 1; sign >= -1; sign -= 2)
                {
                    if (most >= ample - 1e-9) return best;
                    Vec place = point + normal * (sign * push * PushStep);
                    double room = walls.Clearance(place, place, ample);
                    // A cliff has no thickness, so there may be room on its far side.
                    if (room > most + 1e-9 && (own < 1e-6 || walls.IsClear(point, place, own / 2)))
                    {
                        most = room;
                        best = place;
                    }
                }
            return best;
        }
    }
}
