namespace Wayline.Core
{
    using System;

    /// <summary>A tile of the map. x is right and y is down.</summary>
    public struct Cell
    {
        public int x, y;
        public Cell(int x, int y) { this.x = x; this.y = y; }
    }

    /// <summary>
    /// What the game says about its cells. Each callback takes x and y, may be null, and is asked about cells outside
    /// the level too.
    /// </summary>
    public sealed class Terrain
    {
        /// <summary>Whether a cell blocks the line. Without it no shortcut is taken, and nothing is avoided.</summary>
        public Func<int, int, bool> isWall;
        /// <summary>What a tile of travel costs on a cell, above 0. Leave it out if all cells cost the same.</summary>
        public Func<int, int, double> cost;
        /// <summary>The height of a cell's centre, in tiles. Without it, 0.</summary>
        public Func<int, int, double> height;
    }
}
