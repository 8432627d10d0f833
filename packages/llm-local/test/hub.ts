/** Whether the real model is out of reach. Being offline skips a suite, even under CI; any other failure is thrown. */
export async function isOffline(model: string, firstUse: Promise<unknown>): Promise<boolean> {
  try {
    await firstUse;
    return false;
  } catch (error) {
    if (!['connection', 'model_not_found'].includes((error as { code: string }).code)) throw error;
    console.warn(`Skipped: ${model} could not be downloaded. ${(error as Error).message}`);
    return true;
  }
}
