import type { ScriptLanguage } from './script';

const namesIn = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Every module that some Python from 3.8 to 3.14 comes with. */
const PYTHON_LIBRARY = namesIn(`
  abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii
  binhex bisect builtins bz2 calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
  compression concurrent configparser contextlib contextvars copy copyreg cProfile crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
  fileinput fnmatch formatter fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip
  hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword
  lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
  multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev parser
  pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd
  py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched
  secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
  sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symbol symtable
  sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios test textwrap this threading time timeit tkinter
  token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu
  uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib
  zoneinfo`);

const NODE_LIBRARY = namesIn(`
  assert async_hooks buffer bun child_process cluster console constants crypto dgram diagnostics_channel dns domain events
  fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`);

/** What is installed, where that is not what is imported. */
const DISTRIBUTIONS = new Map(
  Object.entries({
    attr: 'attrs',
    barcode: 'python-barcode',
    Bio: 'biopython',
    bs4: 'beautifulsoup4',
    Crypto: 'pycryptodome',
    cv2: 'opencv-python',
    dateutil: 'python-dateutil',
    docx: 'python-docx',
    dotenv: 'python-dotenv',
    fitz: 'pymupdf',
    frontmatter: 'python-frontmatter',
    git: 'GitPython',
    googleapiclient: 'google-api-python-client',
    hcl2: 'python-hcl2',
    jwt: 'PyJWT',
    ldap: 'python-ldap',
    magic: 'python-magic',
    mpl_toolkits: 'matplotlib',
    MySQLdb: 'mysqlclient',
    OpenSSL: 'pyOpenSSL',
    PIL: 'Pillow',
    pkg_resources: 'setuptools',
    pptx: 'python-pptx',
    serial: 'pyserial',
    skbio: 'scikit-bio',
    skimage: 'scikit-image',
    sklearn: 'scikit-learn',
    slugify: 'python-slugify',
    websocket: 'websocket-client',
    win32com: 'pywin32',
    yaml: 'PyYAML',
  }),
);

export interface Package {
  /** As pip or npm knows it. */
  name: string;
  /** As a script imports it. */
  module: string;
  registry: 'pypi' | 'npm';
}

/** The package behind an import that is no file of the skill. `undefined` for what comes with the runtime. */
export function packageFor(imported: string, language: ScriptLanguage): Package | undefined {
  if (language === 'shell') return undefined;
  if (language === 'python') {
    const module = /^[A-Za-z]\w*/.exec(imported)?.[0];
    if (!module || PYTHON_LIBRARY.has(module)) return undefined;
    return { name: DISTRIBUTIONS.get(module) ?? module, module, registry: 'pypi' };
  }
  const module = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(imported)?.[0];
  return module && !NODE_LIBRARY.has(module) ? { name: module, module, registry: 'npm' } : undefined;
}
