// A guide line, tuned in Wayline. Level: $title$
//
// Put it on a GameObject of its own and give the LineRenderer a material that shows vertex colours.
// Set `character`, and call SetWaypoints whenever your game finds a path.
//
// What does not carry over:
// - Unity draws a strip: no clean joins, caps, patterns, outline or glow. Texture and blending are the material's.
// - Waypoints that you pass in are used as given. Nothing keeps their curve away from walls.
$caveats$
using System.Collections.Generic;
using UnityEngine;

[RequireComponent(typeof(LineRenderer))]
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

    [Header("Curve")]
    [Range(0f, 1f), Tooltip("0 is uniform, 0.5 centripetal and 1 chordal.")]
    public float alpha = $alpha$;
    [Range(2, 64), Tooltip("Points from one waypoint to the next, both counted.")]
    public int smooth = $smooth$;
    [Tooltip("How far the line floats above its waypoints.")]
    public float height = $height$;
    public Vector3 up = new Vector3($up$);

    [Header("Ribbon")]
    public float width = $width$;
    public AnimationCurve widthCurve = new AnimationCurve(new Keyframe[]
    {$width_keys$
    });
    public Gradient gradient = new Gradient
    {
        mode = GradientMode.$gradient_mode$,
        colorKeys = new GradientColorKey[]
        {$color_keys$
        },
        alphaKeys = new GradientAlphaKey[]
        {$alpha_keys$
        },
    };
    [Tooltip("Where each width key is, in order. Without one for each key, their own times count.")]
    public KeyPlace[] widthPlaces =
    {$width_places$
    };
    [Tooltip("The same for the gradient's colour keys.")]
    public KeyPlace[] colorPlaces =
    {$color_places$
    };
    [Tooltip("The same for its alpha keys.")]
    public KeyPlace[] alphaPlaces =
    {$alpha_places$
    };
    [Tooltip("Show only this far ahead of the character. 0 shows all of the line.")]
    public float reach = $reach$;
    [Tooltip("The length of the fade before the reach. It needs a gradient with at most 6 alpha keys.")]
    public float softEnd = $soft_end$;
    [Tooltip("TransformZ lies flat, and turns this GameObject to do so.")]
    public LineAlignment alignment = LineAlignment.$alignment$;
    public LineTextureMode textureMode = LineTextureMode.$texture_mode$;
    [Tooltip("The length of one repeat of a tiled texture.")]
    public float period = $period$;
    [Tooltip("Fit the gradient and the width curve to what is left of the line. Otherwise they stay put.")]
    public bool refit = $refit$;

    [Header("Route")]
    [Tooltip("In world space, at floor level.")]
    public List<Vector3> waypoints = new List<Vector3>
    {$waypoints$
    };

    /// <summary>The length of the whole line.</summary>
    public float TotalLength { get { return _distances.Count == 0 ? 0f : _distances[_distances.Count - 1]; } }

    /// <summary>How much of the line is eaten, from its start.</summary>
    public float Eaten { get; private set; }

    readonly List<Vector3> _knots = new List<Vector3>();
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
        Eaten = 0f;
        Rebuild();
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
        if (Eaten >= TotalLength)
        {
            _renderer.positionCount = 0;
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
        int segment = SegmentAt(Eaten);
        float best = Eaten, nearest = Flat(position - PointOn(segment, Eaten)).magnitude;
        // Only the stretch just ahead counts. The nearest point of the whole line would jump across a U-turn.
        float limit = Eaten + 1.5f * nearest;
        for (; segment < _samples.Count - 1 && _distances[segment] < limit; segment++)
        {
            Vector3 leg = Flat(_samples[segment + 1] - _samples[segment]);
            float fraction = Vector3.Dot(position - _samples[segment], leg) / Mathf.Max(leg.sqrMagnitude, 1e-20f);
            float along = Mathf.Clamp(Mathf.Lerp(_distances[segment], _distances[segment + 1], fraction), Eaten, limit);
            float distance = Flat(position - PointOn(segment, along)).magnitude;
            if (distance < nearest)
            {
                nearest = distance;
                best = along;
            }
        }
        if (best > Eaten) EatTo(best);
    }

    void OnValidate() { _stale = true; }

    void LateUpdate()
    {
        if (_stale) Rebuild();
        if (character != null) Follow(character.position);
    }

    // A Catmull-Rom spline. Its ends are mirrored: doubling them would make a knot interval of zero.
    void BuildCurve()
    {
        _knots.Clear();
        _samples.Clear();
        _distances.Clear();
        foreach (Vector3 waypoint in waypoints)
        {
            Vector3 knot = waypoint + up * height;
            if (_knots.Count == 0 || (knot - _knots[_knots.Count - 1]).sqrMagnitude > 1e-18f) _knots.Add(knot);
        }
        if (_knots.Count == 0) return;
        _samples.Add(_knots[0]);
        for (int i = 0; i < _knots.Count - 1; i++)
        {
            Vector3 leg = _knots[i + 1] - _knots[i];
            Vector3 leaving = Tangent(leg, i > 0 ? _knots[i] - _knots[i - 1] : leg);
            Vector3 arriving = Tangent(leg, i + 2 < _knots.Count ? _knots[i + 2] - _knots[i + 1] : leg);
            Vector3 square = leg * 3f - leaving * 2f - arriving, cube = leaving + arriving - leg * 2f;
            for (int step = 1; step < smooth - 1; step++)
            {
                float t = step / (smooth - 1f);
                _samples.Add(_knots[i] + (leaving + (square + cube * t) * t) * t);
            }
            _samples.Add(_knots[i + 1]);
        }
        double total = 0;
        for (int i = 0; i < _samples.Count; i++)
        {
            if (i > 0) total += (_samples[i] - _samples[i - 1]).magnitude;
            _distances.Add((float)total);
        }
    }

    // The velocity with which the span along `leg` meets its neighbour along `other`.
    Vector3 Tangent(Vector3 leg, Vector3 other)
    {
        float ratio = Mathf.Pow(leg.magnitude / other.magnitude, alpha);
        return (leg + other * (ratio * ratio)) * (1f / (1f + ratio));
    }

    void ApplyStyle()
    {
        _renderer = GetComponent<LineRenderer>();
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

    Vector3 Flat(Vector3 vector) { return Vector3.ProjectOnPlane(vector, up); }
}
