namespace Wayline.Core
{
    using System;

    /// <summary>
    /// Least squares in which each term ties at most three neighbouring unknowns, within one-sided limits. Each limit
    /// is a spring, which stiffens with each solve while it is pressed and slackens while it is not: a primal-dual
    /// interior-point method.
    /// </summary>
    sealed class Solver
    {
        /// <summary>A solve takes a limit's slack or force down to this share of itself at the least.</summary>
        const double Rate = 0.1;
        /// <summary>
        /// The slack and the force that a touching limit starts with. One further off has less force.
        /// </summary>
        const double FirstSlack = 0.02;
        const double FirstForce = 0.1;

        // A row of the normal equations, a symmetric matrix of five diagonals.
        struct Row
        {
            public double diagonal, next, far, right;
        }

        struct Limit
        {
            public int first;
            public double a, b, gap, give;
            // The estimates of the gap that is left and of the force on it. Both stay positive, and one tends to zero.
            public double slack, force, stiffness;
        }

        /// <summary>The result of Solve.</summary>
        public double[] unknowns = new double[0];

        // Two spare rows follow the last unknown's, so that no term needs a test for the end.
        Row[] _energy = new Row[0], _rows = new Row[0];
        Limit[] _limits = new Limit[64];
        int _count, _limitCount;

        /// <summary>
        /// Starts a sum that holds each of `count` unknowns at zero, too weakly to matter unless no other term has it.
        /// </summary>
        public void Start(int count)
        {
            if (unknowns.Length < count + 2)
            {
                unknowns = new double[2 * count + 2];
                _energy = new Row[unknowns.Length];
                _rows = new Row[unknowns.Length];
            }
            Array.Clear(_energy, 0, count + 2);
            for (int i = 0; i < count + 2; i++) _energy[i].diagonal = 1e-9;
            _count = count;
            _limitCount = 0;
        }

        /// <summary>
        /// Adds weight * (a x + b y)², and twice the slopes times x and y, for the two unknowns from `first` on.
        /// </summary>
        public void AddPair(int first, double a, double b, double weight, double slopeA, double slopeB)
        {
            ref Row row = ref _energy[first];
            ref Row next = ref _energy[first + 1];
            row.diagonal += weight * a * a;
            row.next += weight * a * b;
            row.right -= slopeA;
            next.diagonal += weight * b * b;
            next.right -= slopeB;
        }

        /// <summary>Adds weight * (a x + b y + c z - target)², for the three unknowns from `first` on.</summary>
        public void Add(int first, double a, double b, double c, double target, double weight)
        {
            AddPair(first, a, b, weight, -(weight * a * target), -(weight * b * target));
            _energy[first].far += weight * a * c;
            _energy[first + 1].next += weight * b * c;
            _energy[first + 2].diagonal += weight * c * c;
            _energy[first + 2].right += weight * c * target;
        }

        /// <summary>Demands that gap + a x + b y is not negative. It yields by `give` to a unit of force.</summary>
        public void AddLimit(int first, double a, double b, double gap, double give)
        {
            if (_limitCount == _limits.Length) Array.Resize(ref _limits, 2 * _limitCount);
            ref Limit limit = ref _limits[_limitCount++];
            limit.first = first;
            limit.a = a;
            limit.b = b;
            limit.gap = gap;
            limit.give = give;
            limit.slack = gap > FirstSlack ? gap : FirstSlack;
            limit.force = FirstForce * FirstSlack / limit.slack;
        }

        /// <summary>
        /// Finds the unknowns that make the sum least within the limits, as nearly as so many solves do.
        /// </summary>
        public void Solve(int solves)
        {
            for (int solve = 0; solve < solves; solve++)
            {
                Array.Copy(_energy, _rows, _count + 2);
                AddSprings(_limits, _rows, _limitCount);
                Eliminate(_rows, unknowns, _count);
                if (solve + 1 < solves) UpdateSprings(_limits, unknowns, _limitCount);
            }
        }

        static void AddSprings(Limit[] limits, Row[] rows, int count)
        {
            for (int i = 0; i < count; i++)
            {
                ref Limit limit = ref limits[i];
                ref Row row = ref rows[limit.first];
                ref Row next = ref rows[limit.first + 1];
                limit.stiffness = limit.force / (limit.slack + limit.give * limit.force);
                double target = limit.slack * (1 + Rate) - limit.gap;
                double a = limit.stiffness * limit.a;
                double b = limit.stiffness * limit.b;
                row.diagonal += a * limit.a;
                row.next += a * limit.b;
                row.right += a * target;
                next.diagonal += b * limit.b;
                next.right += b * target;
            }
        }

        static void UpdateSprings(Limit[] limits, double[] unknowns, int count)
        {
            for (int i = 0; i < count; i++)
            {
                ref Limit limit = ref limits[i];
                double gap = limit.gap + (limit.a * unknowns[limit.first] + limit.b * unknowns[limit.first + 1]);
                double force = limit.stiffness * (limit.slack * (1 + Rate) - gap);
                limit.force *= Rate;
                if (force > limit.force) limit.force = force;
                gap += limit.give * limit.force;
                limit.slack *= Rate;
                if (gap > limit.slack) limit.slack = gap;
            }
        }

        // Gaussian elimination, which uses the rows up.
        static void Eliminate(Row[] rows, double[] unknowns, int count)
        {
            for (int i = 0; i < count; i++)
            {
                ref Row row = ref rows[i];
                ref Row second = ref rows[i + 1];
                ref Row third = ref rows[i + 2];
                double scale = 1 / row.diagonal;
                second.diagonal -= row.next * row.next * scale;
                second.next -= row.next * row.far * scale;
                second.right -= row.next * row.right * scale;
                third.diagonal -= row.far * row.far * scale;
                third.right -= row.far * row.right * scale;
                row.next *= scale;
                row.far *= scale;
                row.right *= scale;
            }
            unknowns[count] = unknowns[count + 1] = 0;
            for (int i = count - 1; i >= 0; i--)
            {
                ref Row row = ref rows[i];
                unknowns[i] = row.right - row.far * unknowns[i + 2] - row.next * unknowns[i + 1];
            }
        }
    }
}
