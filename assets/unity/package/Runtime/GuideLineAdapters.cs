namespace Wayline
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;

    /// <summary>One line for each of Unity's usual kinds of path. Each needs its module, as the project has by default.</summary>
    public static class GuideLineAdapters
    {
#if WAYLINE_TILEMAP
        /// <summary>Lays the line along cells of a Tilemap, wherever that is. Unless `isWall` is given, its tiles off the path are the walls.</summary>
        public static void SetTilePath(this GuideLineRenderer line, UnityEngine.Tilemaps.Tilemap tilemap, IEnumerable<Vector3Int> cells,
            Func<Vector3Int, bool> isWall = null, Func<Vector3Int, float> cost = null)
        {
            if (tilemap.cellLayout == GridLayout.CellLayout.Hexagon)
                throw new ArgumentException("A guide line needs square or isometric cells. For others, use SetPoints.", "tilemap");
            var path = new List<Vector3Int>(cells);
            int z = path.Count > 0 ? path[0].z : 0;
            // Wayline's y runs down the map, and a Tilemap's runs up it.
            Func<Vector2Int, Vector3Int> tile = cell => new Vector3Int(cell.x, -cell.y, z);
            var placement = new Placement { origin = tilemap.GetCellCenterWorld(tile(new Vector2Int(0, 0))) };
            placement.across = tilemap.GetCellCenterWorld(tile(new Vector2Int(1, 0))) - placement.origin;
            placement.down = tilemap.GetCellCenterWorld(tile(new Vector2Int(0, 1))) - placement.origin;
            // A tile of height is the side of a square with a cell's area. In 2D it leads towards the camera.
            Vector3 area = Vector3.Cross(placement.across, placement.down);
            placement.up = area * (1f / Mathf.Sqrt(area.magnitude));

            // The game has found the path's own cells passable, whatever markers it has put on them.
            var onPath = new HashSet<Vector3Int>(path);
            if (isWall == null) isWall = cell => tilemap.HasTile(cell) && !onPath.Contains(cell);
            Func<Vector2Int, float> costOfCell = null;
            if (cost != null) costOfCell = cell => cost(tile(cell));
            line.SetPath(path.ConvertAll(cell => new Vector2Int(cell.x, -cell.y)), cell => isWall(tile(cell)), costOfCell, null, placement);
        }
#endif

#if WAYLINE_NAVMESH
        /// <summary>Lays the line along the corners of a path over a NavMesh, at their heights.</summary>
        public static void SetNavMeshPath(this GuideLineRenderer line, UnityEngine.AI.NavMeshPath path, Func<Vector2Int, bool> isWall = null)
        {
            line.SetPoints(path.corners, isWall);
        }
#endif
    }
}
