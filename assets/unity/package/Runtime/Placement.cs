namespace Wayline
{
    using System;
    using UnityEngine;

    /// <summary>Where the tiles are in the world.</summary>
    [Serializable]
    public struct Placement
    {
        [Tooltip("The centre of cell (0, 0), on the floor.")]
        public Vector3 origin;
        [Tooltip("From a cell to the one with the next x.")]
        public Vector3 across;
        [Tooltip("One tile of height.")]
        public Vector3 up;
        [Tooltip("From a cell to the one with the next y.")]
        public Vector3 down;

        public Vector3 ToWorld(double x, double height, double y)
        {
            return origin + across * (float)x + up * (float)height + down * (float)y;
        }

        public Core.Point ToTiles(Vector3 position)
        {
            Vector3 offset = position - origin, floor = Vector3.Cross(down, across);
            double volume = Vector3.Dot(up, floor);
            return new Core.Point(
                Vector3.Dot(offset, Vector3.Cross(up, down)) / volume,
                Vector3.Dot(offset, Vector3.Cross(across, up)) / volume,
                Vector3.Dot(offset, floor) / volume);
        }
    }
}
