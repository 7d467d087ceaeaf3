namespace Wayline.Core
{
    using System;
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// Moves an outline out to the margin, for the shapes that are built on a few waypoints. It is relaxed as for a
    /// flowing line, but pulled taut. Douglas and Peucker's method then keeps as few of its nodes as stay close to it.
    /// </summary>
    static class Centre
    {
        /// <summary>
        /// What a tile of length costs against bending: enough that the chain turns within a tile of each corner.
        /// </summary>
        const double Tension = 1;
        /// <summary>
        /// How far the legs may stray from the chain, as a share of its distance from the walls there.
        /// </summary>
        const double Tolerance = 0.06;
        /// <summary>
        /// The furthest that a coordinate is snapped. The turn of a one-tile corridor passes 0.15 from its corner.
        /// </summary>
        const double Snap = 0.2;
        /// <summary>How much nearer to a wall that may take a leg.</summary>
        const double SnapLoss = 0.05;
        /// <summary>Of nodes that stray within this of each other the first wins, whatever the rounding.</summary>
        const double Tie = 1e-9;
        /// <summary>The chain is thinned in stretches of this many nodes, which keeps the cost linear.</summary>
        const int Stretch = 512;

        /// <summary>An outline through the same stops that keeps the margin of `room` where it can.</summary>
        public static List<Step> Centred(Chain chain, List<Step> outline, Room room)
        {
            room = room.Widened(Outline.StopRoom);
            Room wider = room.Copy();
            wider.margin *= 1 + Tolerance;
            var centred = new List<Step> { outline[0] };
            for (int first = 0, last = 1; last < outline.Count; last++)
            {
                if (!outline[last].isStop) continue;
                List<Step> section =
                    Flowing.Relaxed(chain, outline.GetRange(first, last + 1 - first), null, Tension, wider);
                for (int from = 0; from + 1 < section.Count; from += Stretch)
                    AddThinned(section, from, Math.Min(from + Stretch, section.Count - 1), room, new Polyline(),
                        new Polyline(), centred);
                first = last;
            }
            return centred;
        }

        // Adds the corners after `first` up to `last` that are needed. It overwrites both polylines.
        static void AddThinned(List<Step> chain, int first, int last, Room room, Polyline leg, Polyline replaced,
            List<Step> kept)
        {
            Vec from = chain[first].point, to = chain[last].point;
            int furthest = first;
            double stray = 0;
            for (int i = first + 1; i < last; i++)
            {
                double distance = DistanceToSegment(chain[i].point, from, to);
                if (furthest > first && distance <= stray + Tie) continue;
                stray = distance;
                furthest = i;
            }
            Vec point = chain[furthest].point;
            bool fits = stray <= Tolerance * Max(room.walls.Clearance(point, point, room.margin), 1)
                && room.Allows(leg.Start(from).Add(to), replaced.Start(from));
            for (int i = first + 1; fits && room.costs != null && i <= last; i++)
                replaced.Add(chain[i].point);
            if (furthest == first || fits && room.Affords(leg, replaced))
            {
                kept.Add(chain[last]);
                return;
            }
            AddThinned(chain, first, furthest, room, leg, replaced, kept);
            AddThinned(chain, furthest, last, room, leg, replaced, kept);
        }

        /// <summary>
        /// Moves the corners of `outline` onto whole or half coordinates, where the middles of corridors lie, if that
        /// is a short way and takes no leg much nearer to a wall.
        /// </summary>
        public static List<Step> SnappedToMiddles(List<Step> outline, Room room)
        {
            List<Step> snapped = outline.ConvertAll(corner => corner.isStop ? corner : new Step(Snapped(corner.point)));
            Polyline old = new Polyline(), leg = new Polyline();
            for (int i = 0; i + 1 < outline.Count;)
            {
                old.Start(outline[i].point).Add(outline[i + 1].point);
                leg.Start(snapped[i].point).Add(snapped[i + 1].point);
                bool isAsGood = leg.at[0].Is(old.at[0]) && leg.at[1].Is(old.at[1])
                    || leg.Length > SnapLoss
                    && room.walls.Clearance(leg, room.margin)
                        >= Max(room.walls.Clearance(old, room.margin) - SnapLoss, room.clearance + Outline.StopRoom)
                    && room.Affords(leg, old);
                if (isAsGood)
                {
                    i++;
                    continue;
                }
                snapped[i] = outline[i];
                snapped[i + 1] = outline[i + 1];
                i = Math.Max(i - 1, 0);
            }
            return snapped;
        }

        static Vec Snapped(Vec point)
        {
            double x = CellAt(point.x * 2) / 2.0;
            double y = CellAt(point.y * 2) / 2.0;
            double offX = Math.Abs(x - point.x);
            double offY = Math.Abs(y - point.y);
            // Only the nearer coordinate goes far: the other runs along the corridor.
            double most = Clamp(Min(offX, offY), SnapLoss, Snap);
            return new Vec(offX <= most ? x : point.x, offY <= most ? y : point.y);
        }
    }
}
