import { startCluster } from '../start-cluster.ts';
import { writeValidation } from './probe-validation.ts';

const cluster = await startCluster();
await writeValidation(cluster).finally(cluster.stop);
