// Just enough of UnityEngine to run the exported scripts. Like Unity's, its key arrays are copied when read.
using System;
using System.Linq;

namespace UnityEngine
{
    public class RequireComponent : Attribute { public RequireComponent(Type type, Type other = null) { } }
    public class ExecuteAlways : Attribute { }
    public class DisallowMultipleComponent : Attribute { }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }
    public class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public class ColorUsageAttribute : Attribute { public ColorUsageAttribute(bool showAlpha) { } }
    public class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }

    public enum GradientMode { Blend, Fixed, PerceptualBlend }
    public enum LineAlignment { View, TransformZ }
    public enum LineTextureMode { Stretch, Tile, DistributePerSegment, RepeatPerSegment }

    public static class Mathf
    {
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Min(float a, float b) => Math.Min(a, b);
        public static float Abs(float f) => Math.Abs(f);
        public static float Sqrt(float f) => (float)Math.Sqrt(f);
        public static float Repeat(float t, float length) => t - (float)Math.Floor(t / length) * length;
        public static int NextPowerOfTwo(int value) => value <= 1 ? value : 2 * NextPowerOfTwo((value + 1) / 2);
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static float Lerp(float a, float b, float t) => a + (b - a) * Clamp(t, 0, 1);
        public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp((value - a) / (b - a), 0, 1);
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector2Int
    {
        public int x, y;
        public Vector2Int(int x, int y) { this.x = x; this.y = y; }
    }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 forward => new Vector3(0, 0, 1);
        public static Vector3 back => new Vector3(0, 0, -1);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 zero => new Vector3();
        public Vector3 normalized => this * (1 / magnitude);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp(t, 0, 1);
        public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    public struct Quaternion
    {
        public static Quaternion FromToRotation(Vector3 from, Vector3 to) => new Quaternion();
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a = 1) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public static Color white => new Color(1, 1, 1);
    }

    public struct GradientColorKey
    {
        public Color color;
        public float time;
        public GradientColorKey(Color col, float time) { color = col; this.time = time; }
    }

    public struct GradientAlphaKey
    {
        public float alpha, time;
        public GradientAlphaKey(float alpha, float time) { this.alpha = alpha; this.time = time; }
    }

    public struct Keyframe
    {
        public float time, value, inTangent, outTangent;

        public Keyframe(float time, float value, float inTangent, float outTangent)
        {
            this.time = time; this.value = value; this.inTangent = inTangent; this.outTangent = outTangent;
        }
    }

    public class Gradient
    {
        GradientColorKey[] colors = { };
        GradientAlphaKey[] alphas = { };
        public GradientMode mode { get; set; }
        public GradientColorKey[] colorKeys { get { return colors.ToArray(); } set { SetKeys(value, alphas); } }
        public GradientAlphaKey[] alphaKeys { get { return alphas.ToArray(); } set { SetKeys(colors, value); } }

        public void SetKeys(GradientColorKey[] colorKeys, GradientAlphaKey[] alphaKeys)
        {
            if (colorKeys.Length > 8 || alphaKeys.Length > 8) throw new ArgumentException("more than 8 keys");
            colors = colorKeys;
            alphas = alphaKeys;
        }

        // From a key's own time on, it has taken over, even from one at the same time.
        internal static float Share(float from, float to, float time) => time >= to ? 1 : Mathf.InverseLerp(from, to, time);

        // Each key in turn takes over from the one before. Only Blend is modelled.
        public Color Evaluate(float time)
        {
            Color mixed = colors[0].color;
            for (int i = 1; i < colors.Length && time >= colors[i - 1].time; i++)
            {
                Color from = colors[i - 1].color, to = colors[i].color;
                float share = Share(colors[i - 1].time, colors[i].time, time);
                mixed = new Color(Mathf.Lerp(from.r, to.r, share), Mathf.Lerp(from.g, to.g, share), Mathf.Lerp(from.b, to.b, share));
            }
            mixed.a = alphas[0].alpha;
            for (int i = 1; i < alphas.Length && time >= alphas[i - 1].time; i++)
                mixed.a = Mathf.Lerp(alphas[i - 1].alpha, alphas[i].alpha, Share(alphas[i - 1].time, alphas[i].time, time));
            return mixed;
        }
    }

    public class AnimationCurve
    {
        Keyframe[] frames;
        public AnimationCurve() { }
        public AnimationCurve(params Keyframe[] keys) { frames = keys; }
        public Keyframe[] keys { get { return frames.ToArray(); } set { frames = value; } }

        public float Evaluate(float time)
        {
            float value = frames[0].value;
            for (int i = 1; i < frames.Length && time >= frames[i - 1].time; i++)
            {
                Keyframe a = frames[i - 1], b = frames[i];
                float t = Gradient.Share(a.time, b.time, time), u = 1 - t, span = b.time - a.time;
                value = u * u * ((1 + 2 * t) * a.value + t * span * a.outTangent) + t * t * ((1 + 2 * u) * b.value - u * span * b.inTangent);
            }
            return value;
        }
    }

    public class Transform
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
    }

    public class LineRenderer : Renderer
    {
        readonly Vector3[] positions = new Vector3[100000];
        public int positionCount { get; set; }
        public int numCapVertices { get; set; }
        public bool useWorldSpace { get; set; }
        public float widthMultiplier { get; set; }
        public AnimationCurve widthCurve { get; set; }
        public Gradient colorGradient { get; set; }
        public LineAlignment alignment { get; set; }
        public LineTextureMode textureMode { get; set; }
        public Vector2 textureScale { get; set; }
        public Vector3 GetPosition(int index) => positions[index];
        public void SetPositions(Vector3[] given) => Array.Copy(given, positions, positionCount);

        public void SetPosition(int index, Vector3 position)
        {
            if (index >= positionCount) throw new IndexOutOfRangeException();
            positions[index] = position;
        }
    }

    public enum HideFlags { None, HideAndDontSave }
    public static class Application { public static bool isPlaying = true; }
    public static class Time { public static float deltaTime => 0.02f; }

    public static class Debug
    {
        public static string lastError;
        public static void LogError(object message, Object context) => lastError = message.ToString();
    }

    public class Object
    {
        public string name { get; set; }
        public HideFlags hideFlags { get; set; }
        public static void Destroy(Object obj) { }
        public static void DestroyImmediate(Object obj) { }
    }

    public class ScriptableObject : Object { }

    public class MonoBehaviour : Object
    {
        readonly object[] components = { new LineRenderer(), new MeshRenderer(), new MeshFilter() };
        public Transform transform { get; } = new Transform();
        public T GetComponent<T>() => components.OfType<T>().First();
    }

    public class GridLayout
    {
        public enum CellLayout { Rectangle, Hexagon }
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action listeners;
        public void AddListener(Action call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }
}

namespace UnityEngine.AI
{
    public class NavMeshPath { public Vector3[] corners; }
}

namespace UnityEngine.Tilemaps
{
    public class Tilemap
    {
        public Func<Vector3Int, Vector3> centreOf;
        public Vector3Int[] tiles;
        public GridLayout.CellLayout cellLayout { get; set; }
        public Vector3 GetCellCenterWorld(Vector3Int position) => centreOf(position);
        public bool HasTile(Vector3Int position) => tiles.Contains(position);
    }
}
