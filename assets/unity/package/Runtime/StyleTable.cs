namespace Wayline
{
    using System;
    using UnityEngine;
    using Anchor = GuideLineSettings.Anchor;
    using Key = GuideLineSettings.Key;

    /// <summary>Lays out the look's settings as the shader reads them. The shader places the keys, so eating never comes here.</summary>
    static class StyleTable
    {
        public const int MaxKeys = 32, Rows = 7;
        // The places at which each piece of the width curve is searched for its peak.
        const int PeakSteps = 32;

        public static Color[] Make(GuideLineSettings settings)
        {
            var table = new Color[MaxKeys * Rows];
            Key[] colorPlaces = Array.ConvertAll(settings.colors, key => new Key { anchor = key.anchor, amount = key.amount });
            int colors = PutKeys(table, 0, colorPlaces, i => settings.colors[i].color);
            int opacities = PutKeys(table, 2, settings.opacity, i => ValueOf(settings.opacity[i]));
            int widths = PutKeys(table, 4, settings.widthCurve, i => ValueOf(settings.widthCurve[i]));
            Color outline = settings.outlineColor;
            Color[] others =
            {
                new Color(settings.width, Mathf.Max(settings.period, 0.01f), settings.reach, settings.glow),
                new Color(outline.r, outline.g, outline.b, settings.outline),
                new Color((int)settings.pattern, (int)settings.caps, (int)settings.gradientMode, (int)settings.textureMode),
                new Color((int)settings.align, (int)settings.draw, (int)settings.blend, settings.refit ? 1 : 0),
                new Color(colors, opacities, widths, settings.texture != null ? 1 : 0),
                new Color(GreatestWidth(settings), settings.showHidden, (int)settings.theme, settings.height),
            };
            others.CopyTo(table, (Rows - 1) * MaxKeys);
            return table;
        }

        /// <summary>A width in tiles that the line never exceeds.</summary>
        public static float GreatestWidth(GuideLineSettings settings)
        {
            Key[] keys = settings.widthCurve;
            float peak = keys.Length == 0 ? 1f : keys[0].value;
            for (int i = 1; i < keys.Length; i++)
            {
                Key before = keys[i - 1], after = keys[i];
                bool areFractions = before.anchor == Anchor.Fraction && after.anchor == Anchor.Fraction;
                float run = areFractions ? after.amount - before.amount : 1f, rise = after.value - before.value;
                float leaving = before.hasSlopes ? before.slopeOut * run - rise : 0f;
                float arriving = after.hasSlopes ? after.slopeIn * run - rise : 0f;
                peak = Mathf.Max(peak, after.value);
                for (int step = 1; step < PeakSteps; step++)
                {
                    float t = (float)step / PeakSteps;
                    peak = Mathf.Max(peak, 1.01f * (before.value + rise * t + t * (1f - t) * ((1f - t) * leaving - t * arriving)));
                }
            }
            return settings.width * peak;
        }

        static Color ValueOf(Key key) { return new Color(key.value, key.slopeIn, key.slopeOut, key.hasSlopes ? 1 : 0); }

        // Writes the keys' places in `row` and their values in the next, and counts them. No keys stand for a constant 1.
        static int PutKeys(Color[] table, int row, Key[] keys, Func<int, Color> valueOf)
        {
            int count = Math.Min(keys.Length, MaxKeys);
            float fromStart = -1f, fromGoal = -1f;
            foreach (Key key in keys)
            {
                bool isFraction = key.anchor == Anchor.Fraction;
                float tiles = isFraction ? 0f : key.amount;
                if (isFraction ? key.amount == 0f : key.anchor == Anchor.Start) fromStart = Mathf.Max(fromStart, tiles);
                if (isFraction ? key.amount == 1f : key.anchor == Anchor.Goal) fromGoal = Mathf.Max(fromGoal, tiles);
            }
            float needed = fromStart < 0f || fromGoal < 0f ? 0f : fromStart + fromGoal;
            table[(row + 1) * MaxKeys] = Color.white;
            for (int i = 0; i < count; i++)
            {
                table[row * MaxKeys + i] = new Color((int)keys[i].anchor, keys[i].amount, needed, Mathf.Max(fromGoal, 0f));
                table[(row + 1) * MaxKeys + i] = valueOf(i);
            }
            return Math.Max(count, 1);
        }
    }
}
