// Just enough of UnityEngine to run the exported component. Like Unity's, its key arrays are copied when read.
using System;
using System.Linq;

namespace UnityEngine
{
    public class RequireComponent : Attribute { public RequireComponent(Type type) { } }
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
        public static float Pow(float f, float p) => (float)Math.Pow(f, p);
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static float Lerp(float a, float b, float t) => a + (b - a) * Clamp(t, 0, 1);
        public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp((value - a) / (b - a), 0, 1);
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator -(Vector3 a) => a * -1;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -b;
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp(t, 0, 1);
        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 normal) =>
            vector - normal * (Dot(vector, normal) / normal.sqrMagnitude);
    }

    public struct Quaternion
    {
        public static Quaternion FromToRotation(Vector3 from, Vector3 to) => new Quaternion();
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b) { this.r = r; this.g = g; this.b = b; a = 1; }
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

    public class LineRenderer
    {
        readonly Vector3[] positions = new Vector3[100000];
        public int positionCount { get; set; }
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

    public class MonoBehaviour
    {
        readonly object renderer = new LineRenderer();
        public Transform transform { get; } = new Transform();
        public T GetComponent<T>() => (T)renderer;
    }
}
