import { type ImagePart, TernoError } from '@terno/protocol';
import { messageOf } from '../text.js';

/** What every provider accepts, however many images a request holds. The size is 5 MB once in base64. */
const MAX_SIDE = 2000;
const MAX_BYTES = 3_750_000;
const MAX_INPUT_PIXELS = 200_000_000;

export interface FittedImage {
  part: ImagePart;
  width: number;
  height: number;
  /** The size before shrinking, when the image was shrunk. */
  original?: { width: number; height: number };
}

/** The media type of a PNG, JPEG, GIF or WebP file, from its first 12 bytes. A name can lie; a provider checks. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString('latin1');
  if (start.startsWith('\x89PNG\r\n')) return 'image/png';
  if (start.startsWith('\xff\xd8\xff')) return 'image/jpeg';
  if (/^GIF8[79]a/.test(start)) return 'image/gif';
  if (start.startsWith('RIFF') && start.slice(8) === 'WEBP') return 'image/webp';
  return undefined;
}

/**
 * Makes an image safe to put in history: whole, upright, and within the providers' limits.
 * One that already is keeps its bytes. A damaged one throws, since a provider would refuse every later request.
 */
export async function fitImage(bytes: Uint8Array, name: string): Promise<FittedImage> {
  const { default: sharp } = await import('sharp');
  try {
    const source = sharp(bytes, { limitInputPixels: MAX_INPUT_PIXELS, failOn: 'error' });
    const { autoOrient: size, orientation = 1, pages = 1, format } = await source.metadata();
    const mediaType = imageTypeOf(bytes);
    const small = Math.max(size.width, size.height) <= MAX_SIDE && bytes.length <= MAX_BYTES;
    if (mediaType && small && orientation === 1 && pages === 1) {
      // Only decoding finds a file that is cut short.
      await source.raw().toBuffer();
      return { part: partOf(mediaType, bytes), width: size.width, height: size.height };
    }

    const resized = source.autoOrient().resize(MAX_SIDE, MAX_SIDE, { fit: 'inside', withoutEnlargement: true });
    let encoded = format === 'jpeg' ? undefined : await resized.clone().png().toBuffer({ resolveWithObject: true });
    if (!encoded || encoded.data.length > MAX_BYTES) {
      encoded = await resized.flatten({ background: 'white' }).jpeg().toBuffer({ resolveWithObject: true });
    }
    const { width, height } = encoded.info;
    const part = partOf(`image/${encoded.info.format}`, encoded.data);
    return width === size.width && height === size.height
      ? { part, width, height }
      : { part, width, height, original: size };
  } catch (cause) {
    throw new TernoError(
      'invalid_input',
      `Can't read ${name} as an image: ${messageOf(cause).split('\n')[0]}. Save it again as PNG or JPEG, under 200 megapixels.`,
      { cause },
    );
  }
}

function partOf(mediaType: string, bytes: Uint8Array): ImagePart {
  return { type: 'image', mediaType, data: Buffer.from(bytes).toString('base64') };
}
