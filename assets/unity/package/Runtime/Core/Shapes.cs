namespace Wayline.Core
{
    using System.Collections.Generic;
    using static Maths;

    /// <summary>
    /// Makes the curve of any shape from its waypoints. With costs, each step may cost a little more than what it
    /// replaces. The whole curve is then priced, and one that costs too much is made again with less freedom.
    /// </summary>
    sealed class Shapes
    {
        /// <summary>
        /// The radius of the turn with which a spline or a flowing line first leaves a stop, in tiles.
        /// </summary>
        const double LeadRadius = 1;
        /// <summary>A line costs at most this many times its path.</summary>
        const double MostCost = 1.049;
        /// <summary>
        /// The length that a line from mid-walk may spend on turning to its path, in radii of that turn.
        /// </summary>
        const double TurningRadii = 5;

        // How much a shape may depart from its legs. The margin and the tension are factors.
        struct Freedom
        {
            public double slack, margin, tension;
            public bool mayLengthen, mayMove;
        }

        static readonly Freedom[] Attempts =
        {
            new Freedom { slack = 0.1, mayLengthen = true, mayMove = true, margin = 1, tension = 1 },
            new Freedom { slack = 0.04, mayLengthen = true, mayMove = true, margin = 0.5, tension = 10 },
            new Freedom { slack = 0.04, mayLengthen = false, mayMove = true, margin = 0, tension = 100 },
            new Freedom { slack = 0.02, mayLengthen = false, mayMove = false, margin = 0, tension = 1 },
            new Freedom { slack = 0.002, mayLengthen = false, mayMove = false, margin = 0, tension = 1 },
        };

        /// <summary>The result.</summary>
        public readonly Curve curve = new Curve();
        public ShapeSettings settings;
        /// <summary>
        /// The ground that the waypoints stand on; or null, if there is none or the line is to be draped.
        /// </summary>
        public Ground ground;

        readonly Chain _chain = new Chain();

        /// <summary>
        /// The curve along `steps`, among `walls`. It starts at `from` and leaves along `heading`, if there are any.
        /// </summary>
        public void Along(List<Step> steps, Walls walls, Vec? from, Vec? heading)
        {
            // Whatever is relaxed starts from the fewest waypoints.
            bool isRelaxed = settings.shape == Shape.Flowing || settings.margin > settings.clearance;
            var thinner = new Thinner(steps, walls, settings.clearance);
            List<Step> waypoints = thinner.Thin(isRelaxed ? Thinning.Taut : settings.waypoints, from);
            Window.Field costs = walls.window.costs.Exists ? walls.window.costs : null;
            double budget = MostCost * thinner.Cost;
            double radius = settings.shape == Shape.Rounded ? settings.radius : LeadRadius;
            if (costs != null && from.HasValue)
                budget += (1 + TurningRadii * radius) * costs.At(CellAt(steps[0].point.x), CellAt(steps[0].point.y));
            foreach (Freedom freedom in Attempts)
            {
                var room = new Room
                {
                    walls = walls, clearance = settings.clearance, margin = settings.margin * freedom.margin,
                    costs = costs, slack = freedom.slack, mayLengthen = freedom.mayLengthen,
                };
                Attempt(new List<Step>(waypoints), heading, room, freedom);
                if (costs == null || !settings.avoidWalls || costs.Along(curve.points) <= budget) break;
            }
            if (ground != null && settings.shape != Shape.Spline) curve.Raise(ground.HeightAt);
        }

        void Attempt(List<Step> outline, Vec? heading, Room room, Freedom freedom)
        {
            Room avoided = settings.avoidWalls ? room : null;
            // A flowing line that avoids the walls finds the margin by itself.
            if (room.HasMargin && !(settings.shape == Shape.Flowing && settings.avoidWalls))
                outline = Centre.Centred(_chain, outline, room);
            if (settings.shape == Shape.Spline)
            {
                Outline.LeaveAlong(outline, heading, LeadRadius, avoided);
                List<Step> knots = OnGround(Outline.Merged(outline));
                if (avoided != null) knots = Spline.Repaired(knots, settings, avoided, curve);
                Spline.Through(knots, settings, ground != null, curve);
            }
            else if (settings.shape == Shape.Rounded)
            {
                if (room.HasMargin) outline = Centre.SnappedToMiddles(outline, room);
                outline = Outline.WithoutStraightCorners(outline);
                bool shortens = settings.waypoints == Thinning.Taut && !room.HasMargin;
                if (avoided != null && freedom.mayMove)
                    outline = new Mover(settings.radius, shortens, room).MakeSpace(outline);
                Outline.LeaveAlong(outline, heading, settings.radius, avoided);
                outline = Outline.ThroughStops(outline, settings.radius, avoided);
                Rounded.Along(outline, settings.radius, settings.smooth, avoided, curve);
            }
            else Flow(outline, heading, avoided, freedom);
        }

        /// <summary>
        /// The curve of free points, which pays no heed to walls. A rounded line has its corners there.
        /// </summary>
        public void Through(List<Step> points, bool hasOwnHeights)
        {
            List<Step> outline = OnGround(Outline.Merged(points.ConvertAll(step => new Step(step.point, step.height))));
            bool rises = hasOwnHeights || ground != null;
            if (settings.shape == Shape.Spline) Spline.Through(outline, settings, rises, curve);
            else if (settings.shape == Shape.Rounded)
                Rounded.Along(outline, settings.radius, settings.smooth, null, curve);
            else Flow(outline, null, null, Attempts[0]);
            if (rises && settings.shape != Shape.Spline)
                curve.RaiseAlong(outline, settings.shape == Shape.Rounded);
        }

        List<Step> OnGround(List<Step> corners) =>
            ground == null ? corners : corners.ConvertAll(at => new Step(at.point, ground.HeightAt(at.point), at.isStop));

        void Flow(List<Step> outline, Vec? heading, Room room, Freedom freedom)
        {
            // With no walls to hold it, only its waypoints do.
            for (int i = 0; room == null && i < outline.Count; i++) Steps.MakeStop(outline, i);
            double tension = room == null ? Flowing.TensionWithoutWalls(outline) : Flowing.Tension * freedom.tension;
            if (!Outline.LeaveAlong(outline, heading, LeadRadius, room)) heading = null;
            outline = Outline.ThroughStops(outline, LeadRadius, room);
            if (freedom.mayMove && outline.Count > 1)
            {
                outline = Flowing.Relaxed(_chain, outline, heading, tension, room);
                // Its pieces are too short to stray from the chain, and to shrink one for its cost would only dent the
                // line.
                if (room != null) room.costs = null;
            }
            Flowing.Along(outline, settings.smooth, room, curve);
        }
    }
}
