// A guide line, tuned in Wayline. Level: $title$
//
// Put it on a GameObject of its own. Set `character`, and call SetPath or SetWaypoints whenever your game finds a path.
//
// What does not carry over:
// - A LineRenderer draws a strip: no clean joins, arrowhead, patterns, outline or glow. Texture and blending are the
//   material's. The package that `wayline export --engine unity` writes has them all.
$caveats$
using System.Collections.Generic;
using UnityEngine;
using WaylineCode = $namespace$;

[ExecuteAlways, RequireComponent(typeof(LineRenderer))]
public class $class$ : MonoBehaviour
{
    public enum KeyAnchor { Fraction, Start, Agent, Goal }

    /// <summary>A fraction of the line, or a distance after its start, ahead of the character or before its goal.</summary>
    [System.Serializable]
    public struct KeyPlace
    {
        public KeyAnchor anchor;
        public float amount;
        public KeyPlace(KeyAnchor anchor, float amount) { this.anchor = anchor; this.amount = amount; }
    }

    [Tooltip("The line is trimmed behind it as it moves. Without one, call EatTo or Follow yourself.")]
    public Transform character;

    [Tooltip("Take the values of each new export of this script, in place of those that were saved here.")]
    public bool takesNewExports = true;
    [Tooltip("The character has left the line. Find a new path.")]
    public UnityEngine.Events.UnityEvent strayed = new UnityEngine.Events.UnityEvent();
    [Tooltip("All of the line is eaten.")]
    public UnityEngine.Events.UnityEvent arrived = new UnityEngine.Events.UnityEvent();

    [Header("Curve")]
    [Range(0f, 1f), Tooltip("0 is uniform, 0.5 centripetal and 1 chordal.")]
    public float alpha;
    [Range(2, 64), Tooltip("Points from one waypoint to the next, both counted.")]
    public int smooth;
    [Tooltip("How far the line floats above its waypoints.")]
    public float height;
    public Vector3 up;

    [Header("Ribbon")]
    public float width;
    public AnimationCurve widthCurve;
    public Gradient gradient;
    [Tooltip("Where each width key is, in order. Without one for each key, their own times count.")]
    public KeyPlace[] widthPlaces;
    [Tooltip("The same for the gradient's colour keys.")]
    public KeyPlace[] colorPlaces;
    [Tooltip("The same for its alpha keys.")]
    public KeyPlace[] alphaPlaces;
    [Tooltip("Show only this far ahead of the character. 0 shows all of the line.")]
    public float reach;
    [Tooltip("The length of the fade before the reach. It needs a gradient with at most 6 alpha keys.")]
    public float softEnd;
    [Tooltip("TransformZ lies flat, and turns this GameObject to do so.")]
    public LineAlignment alignment;
    public LineTextureMode textureMode;
    [Tooltip("The length of one repeat of a tiled texture.")]
    public float period;
    [Tooltip("Fit the gradient and the width curve to what is left of the line. Otherwise they stay put.")]
    public bool refit;

    [Header("Route")]
    [Tooltip("In world space, at floor level.")]
    public List<Vector3> waypoints = new List<Vector3>
    {$waypoints$
    };

    // A tuned line that no waypoints would give again. It shows until there is a path.
    static readonly Vector3[] _tunedLine =
    {$tuned_line$
    };

    // The rest of what shapes the line, in tiles, and where the tiles are.
    readonly WaylineCode.Core.ShapeSettings _shape = new WaylineCode.Core.ShapeSettings
    {$shape_settings$
    };
    static readonly WaylineCode.Placement _level = new WaylineCode.Placement
    {$placement$
    };

    // Saved values outrank a script's own, so a scene remembers which export they came from.
    const string _thisExport = "$stamp$";
    [SerializeField, HideInInspector] string _export;

    public $class$() { TakeExport(); }

    void TakeExport()
    {
        _export = _thisExport;
        alpha = $alpha$;
        smooth = $smooth$;
        height = $height$;
        up = new Vector3($up$);
        width = $width$;
        widthCurve = new AnimationCurve(new Keyframe[]
        {$width_keys$
        });
        gradient = new Gradient
        {
            mode = GradientMode.$gradient_mode$,
            colorKeys = new GradientColorKey[]
            {$color_keys$
            },
            alphaKeys = new GradientAlphaKey[]
            {$alpha_keys$
            },
        };
        widthPlaces = new KeyPlace[]
        {$width_places$
        };
        colorPlaces = new KeyPlace[]
        {$color_places$
        };
        alphaPlaces = new KeyPlace[]
        {$alpha_places$
        };
        reach = $reach$;
        softEnd = $soft_end$;
        alignment = LineAlignment.$alignment$;
        textureMode = LineTextureMode.$texture_mode$;
        period = $period$;
        refit = $refit$;
    }

    /// <summary>The length of the whole line.</summary>
    public float TotalLength { get { return _distances.Count == 0 ? 0f : _distances[_distances.Count - 1]; } }

    /// <summary>How much of the line is eaten, from its start.</summary>
    public float Eaten { get; private set; }

    readonly WaylineCode.Core.Shaper _shaper = new WaylineCode.Core.Shaper();
    readonly WaylineCode.Core.Tracker _tracker = new WaylineCode.Core.Tracker();
    WaylineCode.Core.Terrain _terrain = new WaylineCode.Core.Terrain();
    List<WaylineCode.Core.Cell> _cells;
    WaylineCode.Core.Line _line;
    WaylineCode.Placement _placement;
    bool _hasPath, _hasStrayed, _hasArrived;
    Material _ownMaterial;
    readonly List<Vector3> _samples = new List<Vector3>();
    readonly List<float> _distances = new List<float>();
    Vector3[] _shown = new Vector3[0];
    int _firstShown;
    LineRenderer _renderer;
    bool _stale = true;

    // Reading Unity's keys allocates, so they are read once, and moved into arrays of the same size.
    GradientColorKey[] _colorKeys, _movedColorKeys;
    GradientAlphaKey[] _alphaKeys, _movedAlphaKeys;
    Keyframe[] _widthKeys, _movedWidthKeys;
    // For each key: its time in the gradient or the curve, and its distance along the line.
    float[] _colorTimes, _alphaTimes, _widthTimes, _colorDistances, _alphaDistances, _widthDistances;
    readonly Gradient _movedGradient = new Gradient();
    readonly AnimationCurve _movedWidthCurve = new AnimationCurve();

    /// <summary>Builds a new, whole line through points on the floor. An empty list hides it.</summary>
    public void SetWaypoints(IEnumerable<Vector3> points)
    {
        waypoints = new List<Vector3>(points);
        Begin(null, new WaylineCode.Core.Terrain());
    }

    /// <summary>
    /// Builds it from the cells of a grid search, thinned and kept from the walls as in Wayline. Each callback takes a
    /// cell, and says whether it is a wall, what a tile of travel costs on it, or how many tiles high it is.
    /// </summary>
    public void SetPath(IEnumerable<Vector2Int> cells, System.Func<Vector2Int, bool> isWall = null,
        System.Func<Vector2Int, float> cost = null, System.Func<Vector2Int, float> groundHeight = null)
    {
        var terrain = new WaylineCode.Core.Terrain();
        if (isWall != null) terrain.isWall = (x, y) => isWall(new Vector2Int(x, y));
        if (cost != null) terrain.cost = (x, y) => cost(new Vector2Int(x, y));
        if (groundHeight != null) terrain.height = (x, y) => groundHeight(new Vector2Int(x, y));
        Begin(new List<Vector2Int>(cells).ConvertAll(cell => new WaylineCode.Core.Cell(cell.x, cell.y)), terrain);
    }

    /// <summary>Call this after changing a field from a script.</summary>
    public void Rebuild()
    {
        _stale = false;
        BuildCurve();
        ApplyStyle();
        if (_shown.Length < _samples.Count) _shown = new Vector3[_samples.Count];
        _renderer.positionCount = 0;
        EatTo(Eaten);
    }

    /// <summary>Shows the line from a distance along it. It allocates nothing.</summary>
    public void EatTo(float distance)
    {
        if (_stale) Rebuild();
        Eaten = Mathf.Clamp(distance, 0f, TotalLength);
        bool hadArrived = _hasArrived;
        _hasArrived = Eaten >= TotalLength;
        if (_hasArrived)
        {
            _renderer.positionCount = 0;
            if (!hadArrived && _samples.Count > 0) arrived.Invoke();
            return;
        }
        float end = reach > 0f ? Mathf.Min(Eaten + reach, TotalLength) : TotalLength;
        int segment = SegmentAt(Eaten), last = SegmentAt(end), count = last + 2 - segment;
        if (_renderer.positionCount != count || _firstShown != segment)
        {
            _firstShown = segment;
            _samples.CopyTo(segment, _shown, 0, count);
            _renderer.positionCount = count;
            _renderer.SetPositions(_shown);
        }
        _renderer.SetPosition(0, PointOn(segment, Eaten));
        _renderer.SetPosition(count - 1, PointOn(last, end));
        MoveKeys(end);
    }

    /// <summary>Eats up to a position on the floor. It never grows back, and allocates nothing.</summary>
    public void Follow(Vector3 position)
    {
        if (_stale) Rebuild();
        if (Eaten >= TotalLength) return;
        WaylineCode.Core.Point at = _placement.ToTiles(position);
        double tile = _placement.up.magnitude, eaten = _tracker.Follow(_line, _terrain, Eaten / tile, at.x, at.y);
        bool hadStrayed = _hasStrayed, hasStrayed = _hasStrayed = _tracker.Strayed && eaten < _line.Length;
        if ((float)(eaten * tile) > Eaten) EatTo((float)(eaten * tile));
        if (hasStrayed && !hadStrayed) strayed.Invoke();
    }

    void OnEnable()
    {
        if (takesNewExports && _export != _thisExport) TakeExport();
        _stale = true;
    }

    void OnValidate() { _stale = true; }

    void OnDestroy()
    {
        if (Application.isPlaying) Destroy(_ownMaterial); else DestroyImmediate(_ownMaterial);
    }

    void LateUpdate()
    {
        if (_stale) Rebuild();
        if (character != null && Application.isPlaying) Follow(character.position);
    }

    void Begin(List<WaylineCode.Core.Cell> cells, WaylineCode.Core.Terrain terrain)
    {
        _cells = cells;
        _terrain = terrain;
        _hasPath = true;
        _hasStrayed = _hasArrived = false;
        Eaten = 0f;
        Rebuild();
    }

    void BuildCurve()
    {
        // The floor turns with `up`.
        _placement = _level;
        float tile = _level.up.magnitude;
        _placement.up = up.normalized * tile;
        if (Mathf.Abs(Vector3.Dot(_placement.up, _level.up)) < 0.9999f * tile * tile)
        {
            _placement.across = Vector3.Cross(up, Mathf.Abs(up.normalized.x) < 0.5f ? Vector3.right : Vector3.up).normalized * tile;
            _placement.down = Vector3.Cross(up.normalized, _placement.across);
        }
        _shape.alpha = (double)(decimal)alpha;
        _shape.smooth = System.Math.Max(smooth, 2);
        _shape.height = height * up.magnitude / tile;
        if (_cells != null) _line = _shaper.ShapeCells(_cells, _terrain, _shape);
        else _line = _shaper.ShapePoints(waypoints.ConvertAll(_placement.ToTiles), _terrain, _shape);
        if (_shaper.Error != null) Debug.LogError("There is no guide line. " + _shaper.Error, this);
        if (!_hasPath && waypoints.Count == 0)
        {
            foreach (Vector3 point in _tunedLine) _line.Add(point.x, point.z, point.y);
        }
        _samples.Clear();
        _distances.Clear();
        for (int i = 0; i < _line.Count; i++)
        {
            _samples.Add(_placement.ToWorld(_line.x[i], _line.height[i], _line.y[i]));
            _distances.Add((float)(_line.distance[i] * (double)_placement.up.magnitude));
        }
    }

    void ApplyStyle()
    {
        _renderer = GetComponent<LineRenderer>();
        if (_renderer.sharedMaterial == null)
        {
            // This shader shows vertex colours and opacity in every pipeline. In 2D the line must sort above the floor.
            _ownMaterial = new Material(Shader.Find("Sprites/Default")) { hideFlags = HideFlags.HideAndDontSave };
            _renderer.sharedMaterial = _ownMaterial;
            _renderer.numCapVertices = $cap_vertices$;
            if (_renderer.sortingOrder == 0) _renderer.sortingOrder = 1;
        }
        _renderer.useWorldSpace = true;
        _renderer.widthMultiplier = width;
        _renderer.widthCurve = widthCurve;
        _renderer.colorGradient = gradient;
        _renderer.alignment = alignment;
        _renderer.textureMode = textureMode;
#if UNITY_2022_3_OR_NEWER
        _renderer.textureScale = new Vector2(textureMode == LineTextureMode.Tile ? 1f / period : 1f, 1f);
#endif
        if (alignment == LineAlignment.TransformZ) transform.rotation = Quaternion.FromToRotation(Vector3.forward, -up);
        _colorKeys = gradient.colorKeys;
        _alphaKeys = gradient.alphaKeys;
        _widthKeys = widthCurve.keys;
        _movedColorKeys = gradient.colorKeys;
        bool fades = reach > 0f && softEnd > 0f && _alphaKeys.Length <= 6;
        _movedAlphaKeys = new GradientAlphaKey[_alphaKeys.Length + (fades ? 2 : 0)];
        _movedWidthKeys = widthCurve.keys;
        _movedGradient.mode = gradient.mode;
        _colorTimes = System.Array.ConvertAll(_colorKeys, key => key.time);
        _alphaTimes = System.Array.ConvertAll(_alphaKeys, key => key.time);
        _widthTimes = System.Array.ConvertAll(_widthKeys, key => key.time);
        _colorDistances = new float[_colorKeys.Length];
        _alphaDistances = new float[_alphaKeys.Length];
        _widthDistances = new float[_widthKeys.Length];
    }

    // Finds each key's distance along the line. Keys never cross: distances from the start and the goal shrink
    // until they fit, a fraction gives way to them, and a key that follows the character pushes on those ahead.
    void PlaceKeys(KeyPlace[] places, float[] times, float[] distances)
    {
        float start = refit ? Eaten : 0f, length = TotalLength - start;
        if (places.Length != times.Length)
        {
            for (int i = 0; i < times.Length; i++) distances[i] = start + times[i] * length;
            return;
        }
        float fromStart = -1f, fromGoal = -1f;
        foreach (KeyPlace place in places)
        {
            bool isFraction = place.anchor == KeyAnchor.Fraction;
            float amount = isFraction ? 0f : place.amount;
            if (isFraction ? place.amount == 0f : place.anchor == KeyAnchor.Start) fromStart = Mathf.Max(fromStart, amount);
            if (isFraction ? place.amount == 1f : place.anchor == KeyAnchor.Goal) fromGoal = Mathf.Max(fromGoal, amount);
        }
        float scale = fromStart < 0f || fromGoal < 0f ? 1f : length / Mathf.Max(length, fromStart + fromGoal);
        for (int i = 0; i < places.Length; i++)
        {
            float amount = places[i].amount, distance;
            float lastFraction = amount == 1f ? TotalLength : TotalLength - Mathf.Max(fromGoal, 0f) * scale;
            switch (places[i].anchor)
            {
                case KeyAnchor.Start: distance = start + amount * scale; break;
                case KeyAnchor.Agent: distance = Eaten + amount; break;
                case KeyAnchor.Goal: distance = TotalLength - amount * scale; break;
                default: distance = Mathf.Min(start + amount * length, lastFraction); break;
            }
            distances[i] = i > 0 ? Mathf.Max(distance, distances[i - 1]) : distance;
        }
    }

    // The time in the gradient that shows at `distance` along the line.
    static float TimeAt(float[] times, float[] distances, float distance)
    {
        int next = 0;
        while (next < times.Length && distances[next] <= distance) next++;
        if (next == 0 || next == times.Length) return times[next == 0 ? 0 : next - 1];
        return Mathf.Lerp(times[next - 1], times[next], Mathf.InverseLerp(distances[next - 1], distances[next], distance));
    }

    float AlphaAt(float distance) { return gradient.Evaluate(TimeAt(_alphaTimes, _alphaDistances, distance)).a; }

    // Unity stretches keys over the points that it is given, which run from the cut to `end`. This moves the keys
    // so that they keep their places. A gradient's keys stop at its ends, and take the value that is there.
    void MoveKeys(float end)
    {
        PlaceKeys(colorPlaces, _colorTimes, _colorDistances);
        PlaceKeys(alphaPlaces, _alphaTimes, _alphaDistances);
        PlaceKeys(widthPlaces, _widthTimes, _widthDistances);
        float shown = Mathf.Max(end - Eaten, 1e-6f);
        for (int i = 0; i < _colorKeys.Length; i++)
        {
            float at = Mathf.Clamp(_colorDistances[i], Eaten, end);
            Color color = at == _colorDistances[i] ? _colorKeys[i].color : gradient.Evaluate(TimeAt(_colorTimes, _colorDistances, at));
            _movedColorKeys[i] = new GradientColorKey(color, (at - Eaten) / shown);
        }
        bool fades = _movedAlphaKeys.Length > _alphaKeys.Length;
        float fadeFrom = fades ? Mathf.Clamp(Eaten + reach - softEnd, Eaten, end) : end;
        for (int i = 0; i < _alphaKeys.Length; i++)
        {
            float at = Mathf.Clamp(_alphaDistances[i], Eaten, fadeFrom);
            _movedAlphaKeys[i] = new GradientAlphaKey(at == _alphaDistances[i] ? _alphaKeys[i].alpha : AlphaAt(at), (at - Eaten) / shown);
        }
        if (fades)
        {
            _movedAlphaKeys[_alphaKeys.Length] = new GradientAlphaKey(AlphaAt(fadeFrom), (fadeFrom - Eaten) / shown);
            _movedAlphaKeys[_alphaKeys.Length + 1] = new GradientAlphaKey(AlphaAt(end) * Mathf.Min((Eaten + reach - end) / softEnd, 1f), 1f);
        }
        for (int i = 0; i < _widthKeys.Length; i++)
        {
            Keyframe key = _widthKeys[i];
            float into = key.inTangent * SlopeScale(i - 1) * shown, onward = key.outTangent * SlopeScale(i) * shown;
            _movedWidthKeys[i] = new Keyframe((_widthDistances[i] - Eaten) / shown, key.value, into, onward);
        }
        _movedGradient.SetKeys(_movedColorKeys, _movedAlphaKeys);
        _movedWidthCurve.keys = _movedWidthKeys;
        _renderer.colorGradient = _movedGradient;
        _renderer.widthCurve = _movedWidthCurve;
    }

    // The curve's time for each unit of distance, from width key `piece` to the next.
    float SlopeScale(int piece)
    {
        if (piece < 0 || piece + 1 >= _widthKeys.Length) return 0f;
        return (_widthTimes[piece + 1] - _widthTimes[piece]) / Mathf.Max(_widthDistances[piece + 1] - _widthDistances[piece], 1e-6f);
    }

    // The last sample that is not beyond `distance`.
    int SegmentAt(float distance)
    {
        int low = 0, high = _distances.Count - 1;
        while (high - low > 1)
        {
            int middle = (low + high) / 2;
            if (_distances[middle] <= distance) low = middle; else high = middle;
        }
        return low;
    }

    Vector3 PointOn(int segment, float distance)
    {
        float fraction = Mathf.InverseLerp(_distances[segment], _distances[segment + 1], distance);
        return Vector3.Lerp(_samples[segment], _samples[segment + 1], fraction);
    }
}
