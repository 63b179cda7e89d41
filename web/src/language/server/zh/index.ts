import { createTranslator, type Catalogue } from '../translator'
import { alerts } from './alerts'
import { assembled } from './assembled'
import { code } from './code'
import { connections } from './connections'
import { data } from './data'
import { databases } from './databases'
import { delivery } from './delivery'
import { documents } from './documents'
import { files } from './files'
import { formats } from './formats'
import { http } from './http'
import { kinds } from './kinds'
import { libraries } from './libraries'
import { models } from './models'
import { office } from './office'
import { requests } from './requests'
import { runs } from './runs'
import { schedules } from './schedules'
import { ssh } from './ssh'
import { storage } from './storage'
import { system } from './system'

/** Each key is a string in the Rust sources, letter for letter. */
export const own: Catalogue[] = [
  documents,
  schedules,
  runs,
  alerts,
  files,
  formats,
  code,
  connections,
  http,
  databases,
  models,
  office,
  requests,
  ssh,
  delivery,
  storage,
  data,
]
export const others: Catalogue[] = [assembled, libraries, system]

export const toChinese = createTranslator(Object.assign({}, ...own, ...others), kinds)
