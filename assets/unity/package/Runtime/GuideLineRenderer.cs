namespace Wayline
{
    using System;
    using System.Collections.Generic;
    using UnityEngine;
    using UnityEngine.Events;

    /// <summary>
    /// The line from a character to its goal, shaped and drawn as it was tuned in Wayline. Put it on a GameObject of its
    /// own. It is drawn in world space, wherever that object is.
    /// </summary>
    [ExecuteAlways, DisallowMultipleComponent, RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    [AddComponentMenu("Wayline/Guide Line Renderer")]
    public sealed class GuideLineRenderer : MonoBehaviour
    {
        [Tooltip("What Wayline exported.")]
        public GuideLineSettings settings;
        [Tooltip("It eats the line as it moves. Without one, call Follow or EatTo.")]
        public Transform character;
        [Tooltip("Start a new line where the character stands on the path's first cell, and in the way that it is moving.")]
        public bool startAtCharacter = true;
        [Tooltip("Show the line that was tuned until there is a path. Outside Play mode it always shows.")]
        public bool showTunedLine;
        [Tooltip("In 2D: the line's sorting layer, and its order there. It must be above the floor's.")]
        public string sortingLayer = "Default";
        public int sortingOrder = 1;
        [Tooltip("The character has left the line. Find a new path.")]
        public UnityEvent strayed = new UnityEvent();
        [Tooltip("All of the line is eaten.")]
        public UnityEvent arrived = new UnityEvent();

        // A character that has not moved for this many seconds has no heading.
        const float StillSeconds = 0.1f;

        readonly Core.Shaper _shaper = new Core.Shaper();
        readonly Core.Tracker _tracker = new Core.Tracker();
        Ribbon _ribbon;
        // The path, which is kept so that new settings can shape it again. It has cells or points, or is not yet given.
        List<Core.Cell> _cells;
        List<Vector3> _points;
        Core.Terrain _terrain = new Core.Terrain();
        Core.PathOptions _options;
        Placement? _ownPlacement;

        Core.Line _line = new Core.Line();
        Placement _placement;
        // What the line was made with.
        GuideLineSettings _taken;
        int _takenVersion;
        // In tiles.
        double _eaten;
        float _flowed;
        bool _hasStrayed, _hasArrived;
        Vector3 _lastPosition, _lastStep;
        float _secondsStill = float.PositiveInfinity;

        /// <summary>The length of the whole line.</summary>
        public float TotalLength { get { return (float)_line.Length * _placement.up.magnitude; } }

        /// <summary>How much of the line is eaten, from its start.</summary>
        public float Eaten { get { return (float)_eaten * _placement.up.magnitude; } }

        /// <summary>
        /// Lays the line along the cells of the game's own search. Each callback takes a cell, and says whether it is a wall,
        /// what a tile of travel costs on it, or how many tiles high it is. Unless given, the placement is the settings'.
        /// `vias` are the indices of cells that no shortcut may leave out.
        /// </summary>
        public void SetPath(IEnumerable<Vector2Int> cells, Func<Vector2Int, bool> isWall = null,
            Func<Vector2Int, float> cost = null, Func<Vector2Int, float> height = null, Placement? placement = null,
            IEnumerable<int> vias = null)
        {
            _cells = new List<Vector2Int>(cells).ConvertAll(cell => new Core.Cell(cell.x, cell.y));
            _points = null;
            _options = new Core.PathOptions();
            if (vias != null) _options.vias.AddRange(vias);
            if (startAtCharacter && character != null && settings != null && isWall != null && _cells.Count > 0)
                StartAtCharacter(placement ?? settings.placement);
            Begin(isWall, cost, height, placement);
        }

        /// <summary>Lays it along points of the ground, in world space. The callbacks are those of SetPath.</summary>
        public void SetPoints(IEnumerable<Vector3> points, Func<Vector2Int, bool> isWall = null,
            Func<Vector2Int, float> cost = null, Func<Vector2Int, float> height = null)
        {
            _cells = null;
            _points = new List<Vector3>(points);
            Begin(isWall, cost, height, null);
        }

        /// <summary>Removes the line.</summary>
        public void Clear() { SetPoints(new Vector3[0]); }

        /// <summary>The whole line, in world space.</summary>
        public Vector3[] GetPoints()
        {
            Refresh();
            var points = new Vector3[_line.Count];
            for (int i = 0; i < points.Length; i++) points[i] = _placement.ToWorld(_line.x[i], _line.height[i], _line.y[i]);
            return points;
        }

        /// <summary>The point at a distance along it, in world space; or this object's own, if there is no line.</summary>
        public Vector3 GetPointAt(float distance)
        {
            Refresh();
            if (_line.Count == 0) return transform.position;
            double along = distance / _placement.up.magnitude;
            int from = _line.SegmentAt(along), to = Math.Min(from + 1, _line.Count - 1);
            double length = _line.distance[to] - _line.distance[from];
            float share = length > 0 ? (float)((along - _line.distance[from]) / length) : 0f;
            return Vector3.Lerp(_placement.ToWorld(_line.x[from], _line.height[from], _line.y[from]),
                _placement.ToWorld(_line.x[to], _line.height[to], _line.y[to]), share);
        }

        /// <summary>Shows the line from a distance along it. It allocates nothing.</summary>
        public void EatTo(float distance)
        {
            Refresh();
            if (_line.Count > 0) Eat(distance >= TotalLength ? _line.Length : Mathf.Max(distance, 0f) / _placement.up.magnitude);
        }

        /// <summary>Eats up to a position. It never grows back or jumps across a U-turn, and allocates nothing.</summary>
        public void Follow(Vector3 position)
        {
            Refresh();
            if (_line.Count == 0 || _hasArrived) return;
            Core.Point at = _placement.ToTiles(position);
            bool hadStrayed = _hasStrayed;
            double eaten = _tracker.Follow(_line, _terrain, _eaten, at.x, at.y);
            bool hasStrayed = _hasStrayed = _tracker.Strayed && eaten < _line.Length;
            Eat(eaten);
            if (hasStrayed && !hadStrayed) strayed.Invoke();
        }

        void OnEnable()
        {
            _ribbon = new Ribbon(GetComponent<MeshFilter>(), GetComponent<MeshRenderer>());
            Rebuild(true);
        }

        void OnDisable()
        {
            _ribbon.Release();
            _ribbon = null;
        }

        // A renderer may not be changed from here, so the next frame does it.
        void OnValidate() { _takenVersion = -1; }

        void LateUpdate()
        {
            Refresh();
            if (settings == null || !Application.isPlaying) return;
            _flowed = Mathf.Repeat(_flowed + settings.flow * Time.deltaTime, Mathf.Max(settings.period, 0.01f));
            if (settings.flow != 0f) ShowWalk();
            if (character == null) return;
            // A character that moves in FixedUpdate stands still in some frames.
            _secondsStill += Time.deltaTime;
            if ((character.position - _lastPosition).sqrMagnitude > 0f)
            {
                _lastStep = character.position - _lastPosition;
                _lastPosition = character.position;
                _secondsStill = 0f;
            }
            if (HasPath) Follow(character.position);
        }

        void StartAtCharacter(Placement placement)
        {
            Core.Point at = placement.ToTiles(character.position), before = placement.ToTiles(character.position - _lastStep);
            if (Math.Abs(at.x - _cells[0].x) > 0.5 || Math.Abs(at.y - _cells[0].y) > 0.5) return;
            _options.from = at;
            double x = at.x - before.x, y = at.y - before.y, squared = x * x + y * y;
            // One that stands still or has been teleported has no heading.
            if (_secondsStill < StillSeconds && squared > 1e-10 && squared < 1) _options.heading = Math.Atan2(y, x);
        }

        bool HasPath { get { return _cells != null || _points != null; } }

        bool IsStale { get { return settings != _taken || (settings != null && settings.Version != _takenVersion); } }

        void Refresh()
        {
            if (IsStale) Rebuild(true);
        }

        void Begin(Func<Vector2Int, bool> isWall, Func<Vector2Int, float> cost, Func<Vector2Int, float> height, Placement? placement)
        {
            _terrain = new Core.Terrain();
            if (isWall != null) _terrain.isWall = (x, y) => isWall(new Vector2Int(x, y));
            if (cost != null) _terrain.cost = (x, y) => cost(new Vector2Int(x, y));
            if (height != null) _terrain.height = (x, y) => height(new Vector2Int(x, y));
            _ownPlacement = placement;
            _eaten = 0;
            _hasStrayed = _hasArrived = false;
            Rebuild(IsStale);
        }

        void Rebuild(bool restyles)
        {
            _taken = settings;
            _line = new Core.Line();
            if (settings != null)
            {
                _takenVersion = settings.Version;
                _placement = _ownPlacement ?? settings.placement;
                _line = Shape();
                if (HasPath && _shaper.Error != null) Debug.LogError("There is no guide line. " + _shaper.Error, this);
            }
            _eaten = _hasArrived ? _line.Length : Math.Min(_eaten, _line.Length);
            if (_ribbon == null) return;
            if (restyles && settings != null)
            {
                GetComponent<MeshRenderer>().sortingLayerName = sortingLayer;
                GetComponent<MeshRenderer>().sortingOrder = sortingOrder;
                _ribbon.SetStyle(settings);
            }
            _ribbon.SetLine(_line, _placement, settings);
            ShowWalk();
        }

        Core.Line Shape()
        {
            if (_cells != null) return _shaper.ShapeCells(_cells, _terrain, settings.ToShapeSettings(), _options);
            if (_points != null) return _shaper.ShapePoints(_points.ConvertAll(_placement.ToTiles), _terrain, settings.ToShapeSettings());
            var tuned = new Core.Line();
            if (!showTunedLine && Application.isPlaying) return tuned;
            foreach (Vector3 point in settings.tunedLine) tuned.Add(point.x, point.z, point.y);
            return tuned;
        }

        void Eat(double tiles)
        {
            bool hadArrived = _hasArrived;
            _eaten = tiles;
            _hasArrived = tiles >= _line.Length;
            ShowWalk();
            if (_hasArrived && !hadArrived) arrived.Invoke();
        }

        void ShowWalk()
        {
            if (_ribbon != null) _ribbon.SetWalk(_line, _eaten, _flowed);
        }
    }
}
